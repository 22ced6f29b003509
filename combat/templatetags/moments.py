"""A fight's log with its pictures: the latest big moment, and the faces of those it names."""

from django import template

from campaigns.journal.lines import copied
from characters.faces import Face
from combat.moments.panels import latest_moment, pictured
from combat.order_view import Order
from combat.scenes.selectors import SceneView

register = template.Library()
register.simple_tag(latest_moment)


@register.simple_tag
def faces_by_name(order: object, scene: SceneView | None) -> dict[str, Face | None]:
    """Names and faces are both as the reader sees them. Outside a fight there are none."""
    rows = pictured(order, scene) if isinstance(order, Order) else []
    faces = {copied(row.name): row.face for row in rows} | {row.name: row.face for row in rows}
    # The log is remembered by these, and should not be drawn again for a new initiative.
    return {name: faces[name] for name in sorted(faces)}


@register.filter
def face_named(faces: dict[str, Face] | None, name: str) -> Face | None:
    return faces.get(name.partition(" ×")[0]) if faces else None
