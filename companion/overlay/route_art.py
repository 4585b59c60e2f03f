"""Draws a laid-out route, over whatever picture. The `rv-` classes and data are what `reveal.js` plays."""

from xml.etree.ElementTree import Element

from companion.overlay import glyphs, lettering
from companion.overlay.itinerary import travel
from companion.overlay.labels import Label
from companion.overlay.markup import Value, circle, group, moved, number, path, text, trace
from companion.overlay.plane import Polyline
from companion.overlay.route import BADGE_RADIUS, STOP_RADIUS, Marker, Route, Track
from companion.ten_days import Travel

SHOULDER = 15 - 15j
WIDTHS = {Travel.FOOT: 7.5, Travel.MOTORHOME: 11, Travel.AIRPLANE: 9, Travel.BOAT: 5.5}
# A trail may be short, so its dashes are; a boat's are one wave each.
DASHES = {Travel.FOOT: (7, 5), Travel.MOTORHOME: (12, 7), Travel.AIRPLANE: (15, 10), Travel.BOAT: (27, 11.5)}


def strokes(line: Polyline, by: Travel, scale: float, *, dashed: bool = False) -> list[Element]:
    """A trail, a road, twin contrails or a wave, on a pale casing that lifts it off any ground."""
    if by is Travel.BOAT:
        line = line.waved(3.8 * scale, 34 * scale)
    width = WIDTHS[by] * scale
    dash: dict[str, Value] = {}
    if dashed:
        pattern = " ".join(number(length * scale) for length in DASHES[by])
        dash = {"stroke_dasharray": pattern, "stroke_linecap": "butt"}
    layers = [
        path(line, stroke="halo", stroke_width=width + 5 * scale, opacity=0.6 if dashed else 0.92),
        path(line, stroke=by.value, stroke_width=width, **dash),
    ]
    if by is Travel.AIRPLANE:
        layers.append(path(line, stroke="halo", stroke_width=2.6 * scale, **dash))
    if by is Travel.MOTORHOME and not dashed:
        paint = f"{number(6 * scale)} {number(8 * scale)}"
        layers.append(path(line, stroke="paint", stroke_width=2.4 * scale, stroke_dasharray=paint))
    return layers


def _dots(line: Polyline, ink: str, scale: float) -> list[Element]:
    return [
        path(line, stroke="halo", stroke_width=9 * scale, opacity=0.55),
        path(line, stroke=ink, stroke_width=5.5 * scale, stroke_dasharray=f"0.1 {number(10.5 * scale)}"),
    ]


def _lines(way: Track, scale: float) -> Element:
    hop, (low, high) = way.hop, way.afloat
    cut = way.badge_at if hop.faulty else 1.0
    spans = []
    for start, end, riding in ((0, low, False), (low, high, True), (high, 1, False)):
        if start < min(end, cut):
            part = way.line.between(start, min(end, cut))
            if hop.by and riding:
                layers = strokes(part, hop.by, scale, dashed=hop.open)
            else:
                layers = _dots(part, hop.by or "soft", scale)
            spans.append(group(*layers, data_span=f"{start:.4f} {min(end, cut):.4f}"))
    if cut < 1:
        spans.append(group(*_dots(way.line.between(cut, 1), "broken", scale), data_span=f"{cut:.4f} 1"))
    return group(
        *spans,
        css="rv-hop",
        fill="none",
        data_day=hop.start.day,
        data_to=hop.end.day,
        data_by=hop.by or "gap",
        data_state="broken" if hop.faulty else "open" if hop.open else "connected",
        data_cut=f"{cut:.4f}",
        data_afloat=f"{low:.4f} {high:.4f}",
        data_track=trace(way.line),
    )


def medallion(by: Travel, ring: str | None = None) -> Element:
    return group(
        circle(0, BADGE_RADIUS - 1.5, fill="disc", stroke=ring or by.value, stroke_width=3),
        moved(0, glyphs.vehicle(by, by.value), scale=0.95),
    )


def _fault(at: complex, scale: float) -> Element:
    return moved(at, group(glyphs.cross(), css="rv-fault"), scale=scale)


def _badge(way: Track, scale: float) -> list[Element]:
    hop = way.hop
    if way.badge is None:
        return []
    if hop.by in (None, Travel.FOOT):
        parts = [_fault(0, 1.05)]
    else:
        parts = [medallion(hop.by or Travel.FOOT, "broken" if hop.faulty else None)]
        if hop.faulty or hop.open:
            parts.append(_fault(SHOULDER, 0.8) if hop.faulty else moved(SHOULDER, glyphs.query(), scale=0.6))
    pop = group(*parts, css="rv-pop")
    return [moved(way.badge.centre, pop, scale=scale, css="rv-badge", data_day=hop.start.day)]


def _stop(pin: Marker, scale: float, last: bool) -> Element:
    stop = pin.stop
    if stop.card and not stop.park:
        tab = circle(0, 12.5, fill="stop"), text(str(stop.day), 0, 17, fill="on-stop")
        parts = [medallion(travel(stop.card)), moved(-SHOULDER, *tab)]
        parts += [] if stop.sure else [moved(SHOULDER, glyphs.query(), scale=0.6)]
    else:
        ground, ink = ("gold", "on-gold") if not stop.sure else ("stop", "on-stop")
        parts = [circle(0, STOP_RADIUS - 1, fill=ground, stroke="halo", stroke_width=3)]
        if not stop.sure:
            parts.append(circle(0, 19, fill="none", stroke=ink, stroke_width=2.5, stroke_dasharray="5 5"))
        elif stop.day == 1 or last:
            parts.append(circle(0, 17.5, fill="none", stroke="gold", stroke_width=2.5))
        size = 26 if stop.day < 10 else 21
        parts.append(text(str(stop.day), 0, size, fill=ink, font_weight=lettering.EXTRABOLD))
    parts += [_fault(SHOULDER, 0.72)] if stop.faulty else []
    return moved(
        pin.disc.centre,
        group(*parts, css="rv-pop"),
        scale=scale,
        css="rv-stop",
        data_day=stop.day,
        data_state="broken" if stop.faulty else "sure" if stop.sure else "open",
    )


def words(label: Label, ink: str, *, halo: str | None = "halo", **attributes: Value) -> Element:
    step = label.size * lettering.LEADING
    first = label.box.centre - 1j * step * (len(label.lines) - 1) / 2

    def lines() -> list[Element]:
        return [text(line, first + 1j * step * i, label.size) for i, line in enumerate(label.lines)]

    # Every halo goes under every line, or the second line's would eat into the first.
    under = group(*lines(), fill=halo, stroke=halo, stroke_width=label.size * 0.26)
    return group(*([under] if halo else []), group(*lines(), fill=ink), **attributes)


def draw(route: Route) -> Element:
    """Whatever has `data-from` appears on that day."""
    scale = route.scale
    under, over = [], []
    for pin in route.pins:
        if pin.home is not None and abs(pin.home - pin.disc.centre) > pin.disc.radius:
            tether = path(Polyline((pin.home, pin.disc.centre)), stroke="soft", stroke_width=2 * scale)
            under.append(group(tether, circle(pin.home, 3.6 * scale, fill="stop"), data_from=pin.stop.day))
    for way in route.ways:
        if way.via and all(way.via != pin.disc for pin in route.pins):
            ring = circle(0, 8, fill="paint", stroke="motorhome", stroke_width=4)
            over.append(
                moved(way.via.centre, ring, scale=scale, css="rv-via", data_from=way.hop.start.day + 1)
            )
    for day, label in route.labels.items():
        if label.leader:
            casing = path(label.leader, stroke="halo", stroke_width=5.5 * scale, opacity=0.8)
            over.append(
                group(casing, path(label.leader, stroke="ink", stroke_width=2.4 * scale), data_from=day)
            )
    over += [words(label, "ink", css="rv-name", data_from=day) for day, label in route.labels.items()]
    travellers = [
        group(moved(0, medallion(by), scale=scale * 1.25), css="rv-traveller", data_by=by, display="none")
        for by in Travel
    ]
    return group(
        *under,
        *(_lines(way, scale) for way in route.ways),
        *over,
        *(badge for way in route.ways for badge in _badge(way, scale)),
        *(_stop(pin, scale, pin is route.pins[-1]) for pin in route.pins),
        *travellers,
        css="rv-route",
    )
