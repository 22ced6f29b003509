"""What an uploaded picture may be. A 64-megapixel phone's photo fits."""

MAX_MEGABYTES = 40
MAX_MEGAPIXELS = 65
MAX_SIDE = 65_535
"""A decoder pays for each row, however narrow."""

KINDS = "JPEG, PNG, HEIC, AVIF, WebP, GIF, BMP or TIFF"
ACCEPT = "image/*,.heic,.heif,.avif"
"""For a file picker. Some systems do not count those among their images."""
