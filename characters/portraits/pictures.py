"""Turns an upload into a shrunken, upright picture that says nothing of where it was taken."""

import warnings
from hashlib import sha256
from io import BytesIO
from threading import Lock
from typing import IO

from campaigns.errors import Refusal
from campaigns.processes import output_of
from characters.portraits.limits import MAX_MEGABYTES, MAX_MEGAPIXELS, MAX_SIDE

__all__ = ["MAX_MEGABYTES", "MAX_MEGAPIXELS", "SIDE", "aspect_of", "picture_from", "portrait_from"]

SIDE = 512
MAX_SECONDS = 40.0
WAIT_SECONDS = 15.0
"""Together they are within the minute that a page waits for an answer."""

_UNREADABLE = "That is not a picture that can be read. Try a JPEG or a PNG, or a smaller one."
_one_at_a_time = Lock()


def portrait_from(upload: IO[bytes]) -> bytes:
    return picture_from(upload, side=SIDE)


def picture_from(upload: IO[bytes], *, side: int) -> bytes:
    """WebP, at most `side` pixels each way."""
    # A large photo takes half a gigabyte to decode.
    if not _one_at_a_time.acquire(timeout=WAIT_SECONDS):
        raise _refusal("Other pictures are being read. Try again in a moment.")
    try:
        most = MAX_MEGABYTES * 1024 * 1024
        data = upload.read(most + 1)
        if len(data) > most:
            raise _refusal(f"That file is over {MAX_MEGABYTES} MB. Choose a smaller one.")
        return _reencoded(data, side)
    finally:
        _one_at_a_time.release()


def _reencoded(data: bytes, side: int) -> bytes:
    from characters.portraits import decoding  # noqa: PLC0415 - Pillow is large, and seldom needed

    try:
        with warnings.catch_warnings(action="ignore"):
            if image := decoding.small_picture(data):
                return decoding.reencoded(image, side)
    except Exception as error:  # A damaged file can make a decoder raise nearly anything.
        raise _refusal(_UNREADABLE) from error
    try:
        webp = output_of(decoding.__name__, str(side), data, seconds=MAX_SECONDS)
    except TimeoutError:
        raise _refusal("That picture takes too long to read. Choose a smaller one.") from None
    if webp == decoding.TOO_LARGE:
        raise _refusal(
            f"That picture is over {MAX_MEGAPIXELS} megapixels, or over {MAX_SIDE:,} pixels long. "
            "Choose a smaller one."
        )
    if not webp:
        raise _refusal(_UNREADABLE)
    return webp


def _refusal(reason: str) -> Refusal:
    return Refusal(reason, field="picture")


def aspect_of(webp: bytes) -> float:
    """Height over width."""
    from PIL import Image  # noqa: PLC0415

    width, height = Image.open(BytesIO(webp)).size
    return height / width


def digest_of(webp: bytes) -> str:
    """The name that a picture is stored and served under."""
    return sha256(webp).hexdigest()[:32]


def is_safe_to_show(data: bytes) -> bool:
    """For a picture that came by no upload. Bytes that are no picture cost a browser nothing."""
    from characters.portraits import decoding  # noqa: PLC0415

    try:
        with warnings.catch_warnings(action="ignore"):
            return decoding.is_as_stored_or_no_picture(data)
    except Exception:  # A damaged file can make a decoder raise nearly anything.
        return False
