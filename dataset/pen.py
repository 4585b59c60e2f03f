"""Flat shapes in coordinates of the caller's choosing. Edges are hard: draw large, then shrink."""

from collections.abc import Iterable
from dataclasses import dataclass

from PIL import Image, ImageColor, ImageDraw

Colour = tuple[int, int, int]
Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""

WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)


def rgb(code: str) -> Colour:
    red, green, blue = ImageColor.getrgb(code)[:3]
    return red, green, blue


def mix(one: Colour, other: Colour, share: float) -> Colour:
    """`one`, moved `share` of the way to `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def gradient(size: tuple[int, int], top: Colour, bottom: Colour, reach: float = 1.0) -> Image.Image:
    """A picture that has turned from `top` to `bottom` at `reach` of its height."""
    column = Image.new("RGB", (1, size[1]))
    column.putdata([mix(top, bottom, min(1.0, y / size[1] / reach)) for y in range(size[1])])
    return column.resize(size, Image.Resampling.NEAREST)


@dataclass(frozen=True)
class Pen:
    draw: ImageDraw.ImageDraw
    origin: Point
    scale: Point

    @classmethod
    def over(cls, image: Image.Image) -> "Pen":
        """A pen whose coordinates are fractions of the picture's width and height."""
        return cls(ImageDraw.Draw(image), (0, 0), image.size)

    def at(self, x: float, y: float, size: float) -> "Pen":
        """A pen with its origin at (x, y) and y upwards. Its unit is `size` of this pen's shorter one."""
        unit = size * min(abs(self.scale[0]), abs(self.scale[1]))
        return Pen(self.draw, self.pixel((x, y)), (unit, -unit))

    def pixel(self, point: Point) -> Point:
        return self.origin[0] + point[0] * self.scale[0], self.origin[1] + point[1] * self.scale[1]

    def pixels(self, box: Box) -> Box:
        (x0, y0), (x1, y1) = self.pixel(box[:2]), self.pixel(box[2:])
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)

    def shape(self, colour: Colour, points: Iterable[Point]) -> None:
        self.draw.polygon([self.pixel(point) for point in points], fill=colour)

    def outline(self, colour: Colour, *flat: float) -> None:
        """`shape`, for points written out as x, y, x, y…"""
        self.shape(colour, zip(flat[::2], flat[1::2], strict=True))

    def box(self, colour: Colour, box: Box, radius: float = 0) -> None:
        self.draw.rounded_rectangle(self.pixels(box), radius * abs(self.scale[0]), fill=colour)

    def disc(self, colour: Colour, x: float, y: float, radius: float) -> None:
        self.draw.circle(self.pixel((x, y)), radius * abs(self.scale[0]), fill=colour)

    def stroke(self, colour: Colour, width: float, *flat: float) -> None:
        """A line with round ends through x, y, x, y…"""
        points = list(zip(flat[::2], flat[1::2], strict=True))
        thickness = max(1, round(width * abs(self.scale[0])))
        self.draw.line([self.pixel(point) for point in points], fill=colour, width=thickness)
        if thickness > 3:
            for point in points:
                self.disc(colour, *point, width / 2.1)
