"""Turns an upload into a shrunken, upright picture that says nothing of where it was taken."""

import warnings
from io import BytesIO
from typing import IO

from campaigns.errors import Refusal

MAX_MEGABYTES = 15
MAX_MEGAPIXELS = 50
SIDE = 512

# Pillow opens dozens more, some of them by running other programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")
_TOO_MANY_PIXELS = f"That picture is over {MAX_MEGAPIXELS} megapixels. Choose a smaller one."


def portrait_from(upload: IO[bytes]) -> bytes:
    return picture_from(upload, side=SIDE)


def picture_from(upload: IO[bytes], *, side: int) -> bytes:
    """WebP, at most `side` pixels each way."""
    from PIL import Image  # noqa: PLC0415 - large, and seldom needed

    most = MAX_MEGABYTES * 1024 * 1024
    data = upload.read(most + 1)
    if len(data) > most:
        raise _refusal(f"That file is over {MAX_MEGABYTES} MB. Choose a smaller one.")
    try:
        with warnings.catch_warnings(action="ignore"):
            return _reencoded(data, side)
    except Refusal:
        raise
    except Image.DecompressionBombError as error:
        raise _refusal(_TOO_MANY_PIXELS) from error
    except Exception as error:  # A damaged file can make a decoder raise nearly anything.
        raise _refusal("That is not a picture that can be read. Try a JPEG or a PNG.") from error


def _refusal(reason: str) -> Refusal:
    return Refusal(reason, field="picture")


def aspect_of(webp: bytes) -> float:
    """Height over width."""
    from PIL import Image  # noqa: PLC0415

    width, height = Image.open(BytesIO(webp)).size
    return height / width


def _reencoded(data: bytes, side: int) -> bytes:
    from PIL import Image, ImageOps  # noqa: PLC0415

    image: Image.Image = Image.open(BytesIO(data), formats=_FORMATS)
    if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
        raise _refusal(_TOO_MANY_PIXELS)
    image.draft(None, (side * 2, side * 2))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        # Converting 16-bit gray would clip it to white, not scale it.
        image = image.convert("I").point(lambda level: level / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    image.info.clear()
    encoded = BytesIO()
    image.save(encoded, "WEBP", quality=85)
    return encoded.getvalue()
