"""A use between fights runs on the combat engine, in a fight of one or two that is never stored."""

from dataclasses import dataclass
from uuid import UUID

from campaigns.errors import Refusal
from campaigns.seats import Seat
from characters.bodies import body_of
from characters.karma.accounts import reach_of
from characters.models import Character
from characters.selectors import readable_roster, roster
from characters.stunts.known import known_stunts
from rules.combat.actions import Act
from rules.combat.allowing import check_act, obstacle, works_alone
from rules.combat.blow import Blow
from rules.combat.moves import Move, sheet_moves
from rules.combat.state import Fight, Fighter, Side
from rules.harm.vitals import Body, State
from rules.mechanics import Aim, Ask, End, Give, Mend, Result, Spread, Transfer, Use


@dataclass(frozen=True, kw_only=True)
class UseOrder:
    use: str
    """Its id, its name, or its power's name."""
    target: UUID | None = None
    choice: str = ""
    question: str = ""
    shift: int = 0
    karma: bool = False
    burn_out: bool = False


@dataclass(frozen=True)
class Staged:
    blow: Blow
    characters: dict[str, Character]
    """By the ids of their fighters."""


def _is_peaceful(use: Use) -> bool:
    """What harms, moves tokens or must be kept up belongs in the tracker."""

    def helps(result: Result) -> bool:
        if isinstance(result, Give):
            return not result.state.kept_up
        if isinstance(result, End):
            return bool(result.tags)
        return isinstance(result, Mend | Ask) or (isinstance(result, Transfer) and result.to_user)

    if use.form or use.spread in (Spread.AREA, Spread.AROUND):
        return False
    return use.only_asks or (use.aim is not Aim.FOE and all(map(helps, use.results)))


def _fighter(body: Body, side: Side = Side.HEROES) -> Fighter:
    return Fighter(body.who, body.usual, body.vitals, side, is_npc=body.is_npc)


def _user(character: Character, body: Body) -> Fighter:
    fighter = _fighter(body)
    if any(use.rule.stunt for use in body.profile.kit.uses):
        fighter.stunts = known_stunts([character]).get(character.pk, ())
    return fighter


def peaceful_moves(character: Character, body: Body) -> list[Move]:
    if not body.profile.kit.uses:
        return []
    moves = sheet_moves(_user(character, body))
    return [move for move in moves if move.use and _is_peaceful(move.use.rule)]


def find_peaceful(character: Character, key: str) -> Move:
    moves, wanted = peaceful_moves(character, body_of(character)), key.casefold()
    named = (move for move in moves if wanted in (move.id, move.name.casefold()))
    by_power = (move for move in moves if move.use and wanted == move.use.source.casefold())
    if move := next(named, None) or next(by_power, None):
        return move
    raise Refusal(f"{character} has no such power to use outside a fight.", field="use")


def targets_for(seat: Seat, character: Character, use: Use) -> list[Character]:
    """A mind can be read by name alone. Only someone whose sheet is open can be treated."""
    if use.aim is Aim.SELF:
        return []
    others = roster(seat) if use.only_asks else readable_roster(seat).filter(unique=True)
    return list(others.exclude(pk=character.pk))


def stage(seat: Seat, character: Character, order: UseOrder) -> Staged:
    """Refuses a use that cannot happen."""
    move, campaign = find_peaceful(character, order.use), seat.campaign
    assert move.use is not None
    rule, user = move.use.rule, _user(character, body_of(character))
    user.purse.balance = reach_of(character).total
    target, characters = user, {user.id: character}
    if order.target not in (None, character.pk):
        other = next((c for c in targets_for(seat, character, rule) if c.pk == order.target), None)
        if other is None:
            raise Refusal(f"{move.name} cannot be used on them.", field="target")
        unwilling = rule.only_asks and other.kind != character.kind
        target = _fighter(body_of(other), Side.FOES if unwilling else Side.HEROES)
        characters[target.id] = other
        if target.who.veiled and not seat.is_judge:
            # A refusal would tell of a secret death. The Judge's answer can.
            target.vitals.state = State.UP
    elif rule.aim is not Aim.SELF and not works_alone(rule):
        raise Refusal("Choose someone to use it on.", field="target")
    fight = Fight(
        fighters={user.id: user, target.id: target},
        edition=campaign.edition,
        options=campaign.options,
        now=campaign.clock,
    )
    act = Act(
        actors=(user.id,),
        targets=() if target is user else (target.id,),
        move=move.id,
        choice=order.choice,
        note=order.question,
        shift=order.shift,
        karma=order.karma,
        burn_out=order.burn_out,
    )
    # As by the Judge, since there are no turns to wait for.
    if reason := obstacle(fight, user, move, by_judge=True):
        raise Refusal(reason)
    check_act(fight, act, user, by_judge=True, begun=False)
    return Staged(Blow(fight, act, user, target, move), characters)
