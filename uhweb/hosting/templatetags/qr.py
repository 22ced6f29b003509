import segno
from django import template

register = template.Library()


@register.filter
def qr_image(url: str) -> str:
    """A data URL. It is black on white in the dark scheme too, which every camera reads."""
    return segno.make_qr(url, error="m").svg_data_uri(light="#fff", scale=6)
