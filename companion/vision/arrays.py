"""Names for the kinds of array that pass between the stages."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

# The element types are left open because OpenCV's own annotations do not keep them.
Pixels: TypeAlias = NDArray[Any]
"""An image: uint8, (height, width, 3), RGB unless said otherwise."""
Quad: TypeAlias = NDArray[Any]
"""Four corners in pixels: float32, (4, 2), clockwise on the screen."""
Floats: TypeAlias = NDArray[Any]
