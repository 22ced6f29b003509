"""Working out which action is meant by the name of a power."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from campaigns.errors import Refusal
from campaigns.journal.writing import writing
from campaigns.seats import Seat
from characters.bodies import build_of
from characters.editing.services import take_form
from combat.access import require_command, require_play
from combat.play.services import Played, perform
from combat.summons import summonable
from combat.table import Table
from rules.build import Item, Power
from rules.combat.actions import Act, Action, Release, Treat
from rules.combat.moves import Move, sheet_moves
from rules.combat.state import Fighter
from rules.combat.upkeep import kept_up_by
from rules.harm.toggles import Flip, find_toggle, is_on
from rules.hyper.state import stimuli_of
from rules.hyper.switches import Position, Switch
from rules.mechanics import Aim, Flag, Has


@dataclass(frozen=True)
class Wish:
    power: str
    on: bool | None = None
    use: str = ""


def carry_out(
    seat: Seat, table: Table, wish: Wish, act: Act, dice: Mapping[str, int | None]
) -> Played | None:
    """None where the power is already as wished."""
    user = table.fight.fighters.get(act.actors[0])
    if user is None or (user.who.hidden and not seat.is_judge):
        raise Refusal("That combatant is not in this fight.", field="user")
    require_play(seat, table, user)
    item = _item_named(table, user, wish.power)
    if wish.on is not None and (act.targets or act.places or wish.use):
        raise Refusal("Give either `on` or the targets.", field="on")
    if Has(Flag.CHANGES_FORM) in item.mechanics and not (act.targets or wish.use):
        return _change_form(seat, table, user, act.choice, on=wish.on is not False)
    played, here = None, table.encounter.pk
    with writing(seat):
        for action in _actions(seat, table, user, item, wish, act):
            played = perform(
                seat=seat,
                encounter_id=here,
                action=action,
                dice=dice,
                unasked=True,
                spare_dice=True,
            )
    return played


def _item_named(table: Table, user: Fighter, name: str) -> Item:
    """The usual form's count too, or nobody could change back."""
    builds = (user.profile.build, build_of(table.rows[user.id].character))
    for item in (item for build in builds for item in (*build.powers, *build.gear)):
        if name.casefold() in (item.id, item.name.casefold()):
            return item
    for mark in user.marks:
        if (mark.borrowed or mark.taken_from) and mark.name.casefold().endswith(name.casefold()):
            return Power(id=mark.id, name=mark.name, number=mark.number)
    raise Refusal(f"{user.who.name} has no power or gear of that name.", field="power")


def _actions(
    seat: Seat, table: Table, user: Fighter, item: Item, wish: Wish, act: Act
) -> Iterator[Action]:
    aimed = bool(act.targets or act.places or wish.use)
    on, toggle = wish.on is not False, find_toggle(user, item.id)
    if not on and item.id in kept_up_by(table.fight, user):
        yield Release(user.id, item.id)
    if toggle and not aimed:
        if is_on(user, toggle) is not on:
            yield Treat((user.id,), Flip(toggle.id, on, act.burn_out))
    elif wish.on is not None and item.id in stimuli_of(user.usual.build):
        yield Treat((user.id,), Switch(item.id, Position.ON if on else Position.OFF))
    elif on:
        move = _move(user, item, wish.use, aimed=aimed)
        yield replace(act, move=move.id, choice=_choice(seat, move, act.choice))


def _choice(seat: Seat, move: Move, given: str) -> str:
    """A summons may name whom it brings."""
    npcs = summonable(seat.campaign, move, public=not seat.is_judge)
    return next((npc.key for npc in npcs if npc.name.casefold() == given.casefold()), given)


def _move(user: Fighter, item: Item, use: str, *, aimed: bool) -> Move:
    moves = [move for move in sheet_moves(user) if move.item == item.id]
    if item.id in user.profile.kit.dormant:
        raise Refusal(f"{user.who.name} is without {item.name} just now.", field="power")
    if not moves and find_toggle(user, item.id):
        raise Refusal(f"{item.name} is only switched. Give `on`, and no targets.", field="on")
    if not moves:
        raise Refusal(f"{item.name} has no use of its own in a fight.", field="power")
    if not use:
        return min(moves, key=lambda m: (_is_for_oneself(m) is aimed, bool(m.threat and not m.use)))
    for move in moves:
        if use.casefold() in (move.id, move.name.casefold()):
            return move
    raise Refusal(f"Its uses are {', '.join(move.name for move in moves)}.", field="use")


def _is_for_oneself(move: Move) -> bool:
    return move.use is not None and move.use.rule.aim is Aim.SELF


def _change_form(seat: Seat, table: Table, user: Fighter, name: str, *, on: bool) -> Played | None:
    require_command(seat, table, user)
    if table.rows[user.id].is_copy:
        raise Refusal("Copies share a sheet, so change their form there.", field="power")
    character = table.rows[user.id].character
    forms = build_of(character).forms
    named = (form.id for form in forms if name.casefold() in ("", form.id, form.name.casefold()))
    form_id = next(named, None) if on else ""
    if form_id is None:
        raise Refusal(f"{user.who.name} has no such form on the sheet.", field="choice")
    if form_id == character.form_id:
        return None
    with writing(seat) as draft:
        take_form(seat=seat, character_id=character.pk, form_id=form_id)
    return Played(draft.entry, waiting=False)
