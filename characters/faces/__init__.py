"""Emblems for characters and scenery, and icons for powers, actions and conditions."""

from characters.faces.emblems import Face, face_for_name, face_of, neutral_face
from characters.faces.icons import (
    icon_for_action,
    icon_for_condition,
    icon_for_name,
    icon_for_power,
)

__all__ = [
    "Face",
    "face_for_name",
    "face_of",
    "icon_for_action",
    "icon_for_condition",
    "icon_for_name",
    "icon_for_power",
    "neutral_face",
]
