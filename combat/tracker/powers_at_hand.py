"""What a combatant can do that takes no action: throw a switch, change form, let go, dodge."""

from dataclasses import dataclass

from campaigns.seats import Seat
from characters.bodies import build_of
from combat.access import commands
from combat.table import Table
from combat.tracker.controls import Option
from rules.combat.allowing import obstacle
from rules.combat.moves import DODGE
from rules.combat.order import stands_by
from rules.combat.state import DODGING, Fighter
from rules.combat.upkeep import kept_up_by
from rules.wording import columns_text

DODGE_TERMS = (
    f"Against shots and charges. It costs {columns_text(DODGING)} on every roll, and half speed."
)


@dataclass(frozen=True)
class PowersAtHand:
    body: Fighter
    commanded: bool
    """By right, and not through control of a mind."""
    kept_up: dict[str, str]
    """The powers' names, by id."""
    forms: list[Option]
    character_id: str
    may_dodge: bool = False
    dodge_terms = DODGE_TERMS

    def __bool__(self) -> bool:
        return self.any_power or self.may_dodge

    @property
    def any_power(self) -> bool:
        return bool(self.kept_up or self.forms or self.body.profile.kit.toggles)


def may_dodge(table: Table, fighter: Fighter) -> bool:
    if not (fighter.edition.dodge_lasts_a_turn and table.encounter.running):
        return False
    return not stands_by(table.fight, fighter) and not obstacle(
        table.fight, fighter, DODGE, by_judge=False
    )


def powers_at_hand(seat: Seat, table: Table, fighter: Fighter) -> PowersAtHand:
    row, commanded = table.rows[fighter.id], commands(seat, table, fighter)
    character = row.character
    # Copies share a sheet, so they would all change form at once.
    offered = commanded and not row.is_copy and character.build.get("forms")
    forms = build_of(character).forms if offered else ()
    names = {"": "Usual form"} | {form.id: form.name for form in forms} if forms else {}
    return PowersAtHand(
        body=fighter,
        commanded=commanded,
        kept_up=kept_up_by(table.fight, fighter) if fighter.profile.kit.uses else {},
        forms=[Option(key, name, key == character.form_id) for key, name in names.items()],
        character_id=str(character.pk),
        may_dodge=may_dodge(table, fighter),
    )
