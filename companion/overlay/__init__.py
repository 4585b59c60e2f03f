"""The reveal: a journey drawn on a board. `svg.reveal_svg` is for pages, `png.reveal_png` for keeping."""
