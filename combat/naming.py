"""What a combatant is called, by the Judge and by the table.

A copy is numbered when players first see it, so the numbers never tell of a hidden one.
"""

from string import ascii_uppercase

from characters.models import Visibility
from combat.models import Combatant, Encounter
from rules.combat.state import Side
from rules.events import Who


def _series(combatant: Combatant) -> str:
    # Under an alias a copy counts apart, or its number would tell what it is.
    return f"alias:{combatant.alias}" if combatant.alias else str(combatant.character_id)


def _take(encounter: Encounter, series: str) -> int:
    number: int = encounter.numbers_given.get(series, 0) + 1
    encounter.numbers_given[series] = number
    encounter.save(update_fields=["numbers_given"])
    return number


def give_number(encounter: Encounter, combatant: Combatant) -> None:
    """Numbers a copy that is in plain sight, and letters one that is not."""
    if not combatant.is_copy or combatant.number is not None:
        return
    if not (combatant.hidden or encounter.draft):
        combatant.number = _take(encounter, _series(combatant))
    elif combatant.letter is None:
        combatant.letter = _take(encounter, f"unseen:{combatant.character_id}")


def _suffix(encounter: Encounter, combatant: Combatant) -> str:
    given = encounter.numbers_given
    if combatant.character.unique and combatant.is_copy:
        return f" copy {combatant.number}" if combatant.number else " copy"
    if combatant.number is not None:
        return f" {combatant.number}" if given.get(_series(combatant), 0) > 1 else ""
    if combatant.letter is None or given.get(f"unseen:{combatant.character_id}", 0) < 2:
        return ""
    lap, letter = divmod(combatant.letter - 1, len(ascii_uppercase))
    return f" {ascii_uppercase[letter]}{lap + 1 if lap else ''}"


def who_in(encounter: Encounter, combatant: Combatant) -> Who:
    character, suffix = combatant.character, _suffix(encounter, combatant)
    open_ally = combatant.side == Side.HEROES and character.visibility == Visibility.SHOWN
    in_the_open = character.owner_id is not None or open_ally
    return Who(
        str(combatant.pk),
        combatant.difference.get("name") or character.known_name + suffix,
        veiled=combatant.hidden or bool(combatant.alias) or not in_the_open,
        hidden=combatant.hidden,
        alias=combatant.alias and combatant.alias + suffix,
    )
