"""Read a picture of one digit, such as a photo from a phone."""

import warnings
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from shabake.data.pictures.ink import erase_lines, find_ink, keep_digit, sharpen
from shabake.data.pictures.prepare import prepare_digit
from shabake.support.checks import Array
from shabake.support.storage import FilePath

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("PNG", "JPEG", "WEBP", "AVIF", "BMP", "GIF", "TIFF", "PPM")
MAX_PIXELS = 120_000_000
MAX_SIDE = 1400  # a larger picture is reduced before we work on it


def read_digit(path: FilePath) -> Array:
    """Return the (784,) float32 image of the digit in a picture, prepared as MNIST's are."""
    grey = read_grey(path)
    try:
        ink = find_ink(grey)
        ink = erase_lines(ink)
        ink = sharpen(ink)
        ink = keep_digit(ink)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    return prepare_digit(ink)


def read_grey(path: FilePath) -> Array:
    """Return a picture, upright, as a float32 matrix from 0 (black) to 1 (white)."""
    from PIL import Image, ImageOps

    with Path(path).expanduser().open("rb") as file, warnings.catch_warnings():
        if file.peek(12)[4:12] in (b"ftypheic", b"ftypheix", b"ftypmif1"):
            raise ValueError(f"{path} is a HEIC photo; export it as JPEG or PNG and try again.")
        warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # we have our own limit
        try:
            picture = Image.open(file, formats=FORMATS)
            if picture.width * picture.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            factor = -(-max(picture.size) // MAX_SIDE)
            # A JPEG can be decoded straight to grey and to a smaller size, which is much quicker.
            picture.draft("L", (-(-picture.width // factor), -(-picture.height // factor)))
            return _to_grey(ImageOps.exif_transpose(picture))
        except Image.DecompressionBombError:
            raise ValueError(
                f"{path} has more than {MAX_PIXELS // 10**6} megapixels; crop it to the digit."
            ) from None
        except (OSError, SyntaxError, ValueError) as error:
            raise ValueError(
                f"{path} is not a picture, or it is damaged; save it again as PNG or JPEG."
            ) from error


def _to_grey(picture: "Image") -> Array:
    factor = -(-max(picture.size) // MAX_SIDE)
    if picture.mode.startswith(("I", "F")):  # Pillow would clip these deep greys to 8 bits
        deep: Array = np.asarray(picture.convert("F").reduce(factor))
        return deep / max(float(deep.max()), 1)
    if not picture.has_transparency_data:
        return np.asarray(picture.convert("L").reduce(factor), dtype=np.float32) / 255
    layers = np.asarray(picture.convert("RGBA").convert("LA").reduce(factor), dtype=np.float32)
    return _on_paper(layers[..., 0] / 255, layers[..., 1] / 255)


def _on_paper(grey: Array, opacity: Array) -> Array:
    """Put paper behind a picture that is partly transparent."""
    visible = grey[opacity >= opacity.max() / 2]
    usual = float(np.median(visible))
    if visible.size > grey.size / 3 and np.ptp(visible) > 0.1:
        paper = usual  # the picture has paper of its own, with a transparent margin
    else:
        paper = 1.0 if usual < 0.5 else 0.0  # all that shows is the stroke
    flat: Array = opacity * grey + (1 - opacity) * paper
    return flat
