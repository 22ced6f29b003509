"""The work on a picture's pixels. Run as a program, it takes a file and gives WebP."""

import sys
import warnings
from io import BytesIO
from math import ceil

from PIL import AvifImagePlugin, ExifTags, Image, ImageOps, UnidentifiedImageError

from campaigns.processes import limit_memory
from characters.portraits.limits import MAX_MEGAPIXELS, MAX_SIDE

TOO_LARGE = b"too large"
"""Given in place of a picture."""

# Pillow opens dozens more, some of them by running other programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIF")
_SMALL = 2048
_STRIP_PIXELS = 1_000_000
_THREADS = 2
_MEMORY = 1 << 30


def small_picture(data: bytes) -> Image.Image | None:
    """Opened, if it is no larger than the site stores, in a format that hides no other cost."""
    try:
        image = Image.open(BytesIO(data), formats=("WEBP", "PNG"))
    except Exception:
        return None
    return image if max(image.size) <= _SMALL else None


def is_as_stored_or_no_picture(data: bytes) -> bool:
    """As stored is one whole WebP frame that is small. Of any other, only the heading is read."""
    try:
        image = Image.open(BytesIO(data), formats=[each for each in _FORMATS if each != "HEIF"])
    except UnidentifiedImageError:
        return True
    if image.format != "WEBP" or max(image.size) > _SMALL or getattr(image, "is_animated", False):
        return False
    image.load()
    return True


def reencoded(image: Image.Image, side: int) -> bytes:
    image.draft(None, (side, side))
    small = _reduced(image, max(max(image.size) // side, 1))
    small.thumbnail((side, side), Image.Resampling.LANCZOS)
    # Read only now, since some decoders turn the picture themselves and then clear the tag.
    orientation = ExifTags.Base.Orientation
    small.getexif()[orientation] = image.getexif().get(orientation, 1)
    ImageOps.exif_transpose(small, in_place=True)
    small.info.clear()
    encoded = BytesIO()
    small.save(encoded, "WEBP", quality=85)
    return encoded.getvalue()


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """A strip at a time, because each change of mode would otherwise copy the whole picture."""
    image.load()
    width, height = image.size
    mode = "RGBA" if image.has_transparency_data else "RGB"
    small = Image.new(mode, (ceil(width / factor), ceil(height / factor)))
    rows = factor * ceil(_STRIP_PIXELS / width / factor)
    for top in range(0, height, rows):
        strip = image.crop((0, top, width, min(top + rows, height)))
        if strip.mode.startswith("I"):
            # Converting 16-bit gray would clip it to white, not scale it.
            strip = strip.convert("I").point(lambda level: level / 256)
        small.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return small


def _answer(data: bytes, side: int) -> bytes:
    try:
        image = Image.open(BytesIO(data), formats=_FORMATS)
        if image.width * image.height > MAX_MEGAPIXELS * 1_000_000 or max(image.size) > MAX_SIDE:
            return TOO_LARGE
        return reencoded(image, side)
    except Image.DecompressionBombError:
        return TOO_LARGE


def _main() -> None:
    from pillow_heif import register_heif_opener  # noqa: PLC0415 - never loaded by the server

    limit_memory(_MEMORY)
    warnings.simplefilter("ignore")
    # Each thread reserves memory, and the table needs the other cores.
    AvifImagePlugin.DEFAULT_MAX_THREADS = _THREADS
    register_heif_opener(decode_threads=_THREADS, thumbnails=False, depth_images=False)
    sys.stdout.buffer.write(_answer(sys.stdin.buffer.read(), int(sys.argv[1])))


if __name__ == "__main__":
    _main()
