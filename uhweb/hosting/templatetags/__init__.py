"""The template tag that draws a QR code."""
