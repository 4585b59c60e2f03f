"""Lays a journey out over any chart. All results are in the frame's units; nothing here draws."""

import cmath
from dataclasses import dataclass

from companion.overlay.chart import Chart
from companion.overlay.itinerary import Hop, Stop
from companion.overlay.labels import Label, Room, Wish
from companion.overlay.plane import Disc, Point, Polyline, arc, through
from companion.overlay.spacing import View, framing, parted, strung
from companion.ten_days import DAYS, Travel

# At scale 1 in a frame 1000 wide, which makes names 11 px high on a phone 390 px wide.
STOP_RADIUS = 21
BADGE_RADIUS = 23
VIA_RADIUS = 10
NAME_SIZE = 30
VIA_SIZE = 24
# Between the centres of stops: any two; two with a bare trail between them; two with a badge between them.
APART, APART_ON_FOOT, APART_FOR_BADGE = 52, 72, 104
BEARABLE_OVERLAP = 8
SIDESTEPS = (0, 10, 20, 32, 46, 62, 80)
MARGIN = 150 + 105j

# How far a hop may bow out, the best-looking first.
BULGES = {Travel.AIRPLANE: (0.2, -0.2, 0.32, -0.32, 0.1, -0.1, 0.5, -0.5)}
GENTLE_BULGES = (0.07, -0.07, 0.2, -0.2, 0.36, -0.36, 0.6, -0.6)
WIDEST_BOW = 110  # overland, at any scale: a long walk that bows further crosses Mexico


@dataclass(frozen=True)
class Marker:
    """A stop's disc. `home` is where the park really is, since a crowded disc stands aside."""

    stop: Stop
    disc: Disc
    home: Point | None


@dataclass(frozen=True)
class Track:
    hop: Hop
    line: Polyline
    afloat: tuple[float, float]
    """The part of the line that the vehicle covers; a boat's line also goes overland to each landing."""
    badge: Disc | None
    badge_at: float
    via: Disc | None


@dataclass(frozen=True)
class Route:
    view: View
    scale: float
    pins: list[Marker]
    ways: list[Track]
    labels: dict[int, Label]
    """By day. A motorhome's day has the name of the park that it drives through."""
    page: Room


def lay_out(stops: list[Stop], hops: list[Hop], chart: Chart, scale: float, *, closer: bool = True) -> Route:
    """Unless it may be seen from `closer`, the route lies in register on the whole chart."""
    scale *= min(1, (DAYS / max(len(stops), 1)) ** 0.5)
    frame = chart.sheet
    voyages = [_voyage(hop, chart) for hop in hops]
    # A third park that is a stop too already has a disc and a name.
    visits = {stop.park: i for i, stop in enumerate(stops) if stop.park}
    vias = {i: hop.via for i, hop in enumerate(hops) if hop.via and hop.via not in visits}
    parks = [*(stop.park for stop in stops if stop.park), *vias.values()]
    seen = [*map(chart.pin, parks), *(point for line in voyages if line for point in line.points)]
    view = framing(seen if closer else [], frame, MARGIN * scale)

    homes = [view(chart.pin(stop.park)) if stop.park else None for stop in stops]
    wanted = [*strung(homes, frame, APART_FOR_BADGE * scale), *(view(chart.pin(v)) for v in vias.values())]
    apart = {
        (i, i + 1): scale * (APART_FOR_BADGE if _badged(h) else APART_ON_FOOT) for i, h in enumerate(hops)
    }
    apart |= {(i + 1, len(stops) + n): scale * APART_FOR_BADGE * 0.85 for n, i in enumerate(vias)}
    places = parted(wanted, apart, APART * scale, frame.grown(-42 * scale))
    discs = [Disc(place, STOP_RADIUS * scale) for place in places[: len(stops)]]
    via_discs = {i: Disc(places[len(stops) + n], VIA_RADIUS * scale) for n, i in enumerate(vias)}

    # A faulty stop or a stray transport wears a mark on its shoulder, which names must clear too.
    claims = [
        Disc(disc.centre, disc.radius + scale * (11 if stop.faulty or (stop.card and not stop.park) else 2))
        for stop, disc in zip(stops, discs, strict=True)
    ]
    page = Room(frame.grown(-10), [*claims, *via_discs.values()], [])
    via_discs |= {i: discs[visits[hop.via]] for i, hop in enumerate(hops) if hop.via in visits}
    ways = []
    for i, (hop, voyage) in enumerate(zip(hops, voyages, strict=True)):
        sea = Polyline(tuple(map(view, voyage.points))) if voyage else None
        way = _way(hop, places[i], places[i + 1], via_discs.get(i), sea, page, scale)
        page.pins.extend([way.badge] if way.badge else [])
        page.route.extend(way.line.every(8))
        ways.append(way)

    # A stray transport's picture says what it is.
    wishes = {
        stop.day: Wish(claim, stop.words, NAME_SIZE * scale, f"{stop.day}.\N{NO-BREAK SPACE}")
        for stop, claim in zip(stops, claims, strict=True)
        if stop.park or not stop.card
    }
    for i, via in vias.items():
        wishes[stops[i].day + 1] = Wish(via_discs[i], f"via {via}", VIA_SIZE * scale)
    placed = zip(wishes, page.names(list(wishes.values())), strict=True)
    pins = [Marker(*pin) for pin in zip(stops, discs, homes, strict=True)]
    return Route(view, scale, pins, ways, {day: label for day, label in placed if label}, page)


def _badged(hop: Hop) -> bool:
    return hop.faulty or (hop.leg is not None and hop.by is not Travel.FOOT)


def _voyage(hop: Hop, chart: Chart) -> Polyline | None:
    if hop.leg and hop.leg.ocean and hop.start.park and hop.end.park and hop.start.park != hop.end.park:
        return chart.voyage(hop.start.park, hop.end.park, hop.leg.ocean)
    return None


def _way(
    hop: Hop, start: Point, end: Point, via: Disc | None, sea: Polyline | None, page: Room, scale: float
) -> Track:
    afloat = (0.0, 1.0)
    if sea:
        line = Polyline((start, *sea.points, end))
        afloat = (abs(sea.points[0] - start) / line.length, 1 - abs(sea.points[-1] - end) / line.length)
    elif via:
        line = through(start, via.centre, end)
    else:
        widest = max(GENTLE_BULGES[0] * abs(end - start), WIDEST_BOW)
        gentle = tuple(bulge for bulge in GENTLE_BULGES if abs(bulge) * abs(end - start) <= widest)
        bulges = BULGES.get(hop.by or Travel.FOOT, gentle)
        upwards = 1 if end.real >= start.real else -1
        # A long way overland sags instead, or it would cross Canada.
        upwards *= -1 if hop.by is not Travel.AIRPLANE and abs(end - start) > page.frame.width / 2 else 1
        arcs = [arc(start, end, bulge * upwards) for bulge in bulges]
        line = min(arcs, key=lambda option: arcs.index(option) + _obstruction(option, page, scale))
    if not _badged(hop):
        return Track(hop, line, afloat, None, 0.5, via)

    low, high = afloat
    ideal = (low + high) / 2 if not (sea and hop.stranded) else low if hop.stranded == hop.start else high
    # The mark on the shoulder of a vehicle that is in doubt takes room too.
    marked = hop.by not in (None, Travel.FOOT) and (hop.faulty or hop.open)
    radius = scale * (BADGE_RADIUS + 8 * marked)

    def crowding(centre: Point) -> float:
        outside = abs(page.frame.grown(-radius).nearest(centre) - centre)
        return outside + sum(max(0, 2 - Disc(centre, radius).gap(other)) for other in page.pins)

    places = (low + (high - low) * step / 40 for step in range(41))
    at = min(places, key=lambda place: abs(place - ideal) + crowding(line.at(place)))
    centre = line.at(at)
    if crowding(centre) > BEARABLE_OVERLAP * scale:
        # With no room on the line it stands beside it, since a fault must never hide under a stop.
        steps = [cmath.rect(far * scale, turn * cmath.tau / 16) for far in SIDESTEPS for turn in range(16)]
        centre += min(steps, key=lambda step: abs(step) + 6 * crowding(centre + step))
    return Track(hop, line, afloat, Disc(centre, radius), at, via)


def _obstruction(line: Polyline, page: Room, scale: float) -> float:
    """How much of the line leaves the frame, passes under other stops, or runs along an earlier hop."""
    ends = (line.points[0], line.points[-1])
    others = [pin for pin in page.pins if pin.centre not in ends]
    points = [p for p in line.every(14) if min(abs(p - end) for end in ends) > 1.5 * STOP_RADIUS * scale]
    return sum(
        5 * (not page.frame.grown(-20).has(point))
        + 3 * any(abs(point - pin.centre) < pin.radius + 9 * scale for pin in others)
        + 1.5 * any(abs(point - other) < 10 * scale for other in page.route)
        for point in points
    )
