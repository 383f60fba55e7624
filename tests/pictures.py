"""Tell a picture that shows something from one that is blank, or has only its axes and labels."""

from base64 import b64decode
from io import BytesIO

import numpy as np
from PIL import Image
from scipy.ndimage import binary_erosion, label


def pixels(png):
    """Rows × columns × RGB, from a PNG's bytes or from the base64 that a notebook stores."""
    image = Image.open(BytesIO(b64decode(png) if isinstance(png, str) else png))
    return np.asarray(image.convert("RGB"))


def shows_data(picture):
    """Data is in grey or colour, thick and unbroken. Axes are black, and letters are small."""
    red, green, blue = np.moveaxis(picture, 2, 0)
    darkest = np.minimum(np.minimum(red, green), blue)
    lightest = np.maximum(np.maximum(red, green), blue)
    square = np.ones((3, 3))
    marks, _ = label(binary_erosion((darkest < 235) & (lightest > 80), square), square)
    sizes = np.bincount(marks.ravel())[1:]
    return 100 < sizes[sizes > 60].sum() < 0.9 * marks.size


def blank_pictures(cells):
    """The source of each of a notebook's cells that shows a picture with no data in it."""
    return [
        cell["source"]
        for cell in cells
        for output in cell.get("outputs", [])
        if "image/png" in output.get("data", {})
        and not shows_data(pixels(output["data"]["image/png"]))
    ]
