"""Names for the arrays that pass between the reader's stages."""

from typing import Any

from numpy.typing import NDArray

# OpenCV's stubs return arrays of no fixed type, so the names say what is meant.
Pixels = NDArray[Any]  # rows × columns × RGB, uint8
Floats = NDArray[Any]
Indices = NDArray[Any]  # integers or booleans that pick from another array
