"""SVG elements with presentation attributes only, so that a page with a strict policy can inline them."""

from xml.etree.ElementTree import Element, tostring

from companion.overlay.inks import INKS
from companion.overlay.lettering import CAP_HEIGHT, SEMIBOLD, printable
from companion.overlay.plane import Point, Polyline, Rect

Value = str | float | None


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def tag(name: str, /, *children: Element, css: Value = "", **attributes: Value) -> Element:
    """`stroke_width=2` is `stroke-width="2"`. A fill or stroke may name an ink, and then gets its class."""
    element = Element(name)
    classes = str(css).split()
    if "opacity" in attributes:
        # True opacity costs the renderer a layer each time: 11 s for a close view with every colour known.
        attributes["fill_opacity"] = attributes["stroke_opacity"] = attributes.pop("opacity")
    for key, value in attributes.items():
        if key in ("fill", "stroke") and isinstance(value, str) and value in INKS:
            classes.append(f"rv-{key}-{value}")
            value = INKS[value]
        if value is not None:
            element.set(key.replace("_", "-"), value if isinstance(value, str) else number(value))
    if classes:
        element.set("class", " ".join(classes))
    element.extend(children)
    return element


def group(*children: Element, **attributes: Value) -> Element:
    return tag("g", *children, **attributes)


def moved(to: Point, *children: Element, scale: float = 1, **attributes: Value) -> Element:
    transform = f"translate({number(to.real)} {number(to.imag)}) scale({scale:.4f})"
    return group(*children, transform=transform, **attributes)


def path(outline: str | Polyline, **attributes: Value) -> Element:
    return tag("path", d=outline if isinstance(outline, str) else trace(outline), **attributes)


def trace(line: Polyline) -> str:
    return "M" + " ".join(f"{point.real:.1f} {point.imag:.1f}" for point in line.points)


def circle(centre: Point, radius: float, **attributes: Value) -> Element:
    return tag("circle", cx=centre.real, cy=centre.imag, r=radius, **attributes)


def rect(box: Rect, **attributes: Value) -> Element:
    return tag("rect", x=box.left, y=box.top, width=box.width, height=box.height, **attributes)


def text(words: str, at: Point, size: float, **attributes: Value) -> Element:
    """One line, whose capitals are centred on the height of `at`."""
    place = {"x": at.real, "y": at.imag + size * CAP_HEIGHT / 2, "font_size": size}
    element = tag("text", **{**place, "font_weight": SEMIBOLD, "text_anchor": "middle", **attributes})
    element.text = printable(words)
    return element


def serialised(element: Element) -> str:
    return tostring(element, encoding="unicode")
