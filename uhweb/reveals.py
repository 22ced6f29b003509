"""What the Judge can show to the players and take back. See `campaigns.journal.retelling`."""

from collections.abc import Mapping
from typing import Any

from campaigns.journal.covers import OPEN, Cover, Secret
from campaigns.models import Membership, Role
from characters.models import Character, Visibility
from combat.models import Combatant, Encounter
from combat.scenes.models import SceneProp
from stories.notes.models import Note
from stories.schemes.models import Scheme
from stories.world.models import WorldEntry

Values = Mapping[str, Any]


def _of_note(note: Note, values: Values) -> Cover:
    """A player's own note was never a secret, so its removal is told like any other change."""
    if values["present"] or not values["shared"]:
        return Cover(hidden=not values["shared"])
    players = Membership.objects.filter(campaign=note.campaign_id, role=Role.PLAYER)
    return Cover(hidden=not players.filter(user=note.author_id).exists())


def _of_world(entry: WorldEntry, values: Values) -> Cover:
    return Cover(hidden=not (values["present"] and values["shared"]))


def _of_character(character: Character, values: Values) -> Cover:
    visibility = values["visibility"]
    return Cover(hidden=visibility == Visibility.HIDDEN, veiled=visibility != Visibility.SHOWN)


def _of_encounter(encounter: Encounter, values: Values) -> Cover:
    return Cover(hidden=values["draft"] or not values["present"])


def _of_combatant(combatant: Combatant, values: Values) -> Cover:
    if values["hidden"] or (not values["present"] and combatant.character.is_npc):
        return Cover(hidden=True)
    return Cover(alias=values["alias"]) if values["alias"] else OPEN


def _of_prop(prop: SceneProp, values: Values) -> Cover:
    return Cover(hidden=values["hidden"] or not values["present"])


def _of_scheme(scheme: Scheme, values: Values) -> Cover:
    return Cover(hidden=values["secret"] or not values["present"])


NOTE = Secret(("present", "shared"), _of_note, whole_entries=True)
WORLD = Secret(("present", "shared"), _of_world, whole_entries=True)
CHARACTER = Secret(("visibility",), _of_character)
ENCOUNTER = Secret(("present", "draft"), _of_encounter, whole_entries=True, witnessed=True)
COMBATANT = Secret(("present", "hidden", "alias"), _of_combatant, witnessed=True)
PROP = Secret(("present", "hidden"), _of_prop, witnessed=True)
SCHEME = Secret(("present", "secret"), _of_scheme)
