"""An effect as the editor carries it, and the form for each kind of part."""

from dataclasses import dataclass
from secrets import token_hex
from typing import Any, get_args

import msgspec

from campaigns.errors import Refusal
from characters.custom import basic_forms, trait_forms, use_forms
from characters.custom.effect_fields import EffectForm as EffectForm
from rules.descriptions import describe
from rules.editions import Edition
from rules.mechanics import Mechanic, Result, Ward
from rules.moved import moved_to
from rules.playable import is_played

__getattr__ = moved_to(
    "characters.custom.basic_forms",
    *("AdjustmentForm", "AfflictionForm", "BonusForm", "FirstAidForm", "FollowUpForm"),
    *("HealingForm", "InitiativeForm", "MovementForm", "ProtectionForm", "StandInForm"),
    *("StrikeForm", "StudyForm", "TargetShiftForm"),
)

FORMS: dict[Any, type[EffectForm]] = {
    form.makes: form
    for module in (basic_forms, trait_forms, use_forms)
    for form in vars(module).values()
    if form in EffectForm.__subclasses__()
}


def _by_tag(union: Any) -> dict[str, type[EffectForm]]:
    return {kind.__struct_config__.tag: FORMS[kind] for kind in FORMS if kind in get_args(union)}


EFFECT_FORMS, RESULT_FORMS = _by_tag(Mechanic), _by_tag(Result)


@dataclass(frozen=True)
class Effect:
    """A mechanic, carried in a hidden field."""

    row: str
    slot: str
    json: str
    text: str
    unfinished: bool = False
    """Its owner has yet to name what it works against."""
    unplayed: bool = False
    """The edition lacks what it changes. It is carried along, out of sight."""

    @classmethod
    def of(cls, row: str, mechanic: Mechanic, edition: Edition) -> "Effect":
        json = msgspec.json.encode(mechanic).decode()
        unnamed = isinstance(mechanic, Ward) and not (mechanic.against or mechanic.tags)
        text, unplayed = describe(mechanic, edition=edition), not is_played(mechanic, edition)
        return cls(row, f"effect-{token_hex(4)}", json, text, unnamed, unplayed)


def read_mechanic(text: str) -> Mechanic:
    try:
        mechanic: Mechanic = msgspec.json.decode(text, type=Mechanic)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal("An effect could not be read. Remove it and add it again.") from error
    return mechanic
