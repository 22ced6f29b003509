"""The rolls that open a turn: extra attacks, then initiative."""

from functools import cache
from operator import attrgetter, itemgetter

from rules.combat.events import ExtraAttacks, Initiative
from rules.combat.order import Unit, grouped, stands_by, unit_of, units
from rules.combat.play import Play
from rules.combat.state import DODGING, Fighter, InitiativeMode, Side
from rules.editions import Edition
from rules.errors import RuleError
from rules.feats import Feat, Need, Shift, prepare
from rules.mechanics import Tag
from rules.ranks import Rank
from rules.stats import Stat

ATTACK_INTENSITIES = {2: Rank.REMARKABLE, 3: Rank.AMAZING, 4: Rank.UNEARTHLY, 5: Rank.SHIFT_Y}
_EXTRA_ATTACKS = frozenset({Tag.EXTRA_ATTACKS})
_TIEBREAK_SIDES = 1000
_OFFENSE = Stat.OFFENSE
_SIDES, _SIMULTANEOUS = InitiativeMode.SIDES, InitiativeMode.SIMULTANEOUS
_FIRST, _WHO = itemgetter(0), attrgetter("who")
_INITIATIVE, _INTUITION = attrgetter("profile.initiative"), attrgetter("profile.intuition")

_Try = tuple[int, Feat | None]
"""A number of attacks, and the roll for them. One takes no roll."""


def attack_intensities(edition: Edition) -> dict[int, Rank]:
    return {n: rank for n, rank in ATTACK_INTENSITIES.items() if n <= edition.most_attacks}


def extra_attacks_feat(fighter: Fighter, wanted: int) -> Feat:
    return _fighting(fighter).against(ATTACK_INTENSITIES[wanted], fighter.edition)


def _fighting(fighter: Fighter) -> Feat:
    """A dodge does not hinder it, so that it never matters which of the two came first."""
    feat = fighter.unopposed_feat(_OFFENSE, _EXTRA_ATTACKS)
    return feat.without(DODGING, fighter.edition) if fighter.turn.dodging else feat


def possible_counts(fighter: Fighter) -> list[int]:
    """The numbers of attacks that a roll could earn."""
    counts = attack_intensities(fighter.edition)
    return [n for n in counts if extra_attacks_feat(fighter, n).need is not Need.IMPOSSIBLE]


def cannot_try_for_extra(fighter: Fighter) -> str:
    """Why this one cannot take the gamble as a part of their turn, or ""."""
    name, turn = fighter.who.name, fighter.turn
    if not fighter.edition.extra_attacks_are_a_gamble:
        return "In these rules, extra attacks are rolled for as a turn begins."
    if turn.haste or turn.acted:
        return f"{name} can try for extra attacks only once, before acting."
    return "" if possible_counts(fighter) else f"{name}’s Fighting is too low for extra attacks."


def count_chosen(fighter: Fighter, choice: str) -> int:
    count = next((n for n in ATTACK_INTENSITIES if str(n) == (choice or "2")), 0)
    _check_possible(fighter, count, field="choice")
    return count


def _check_possible(fighter: Fighter, count: int, *, field: str) -> None:
    if count not in possible_counts(fighter):
        raise RuleError(f"{fighter.who.name} cannot earn that many attacks.", field=field)


@cache
def _best_try(column: Rank, edition: Edition) -> int:
    """The number of attacks that lands most. Below Remarkable, nobody tries unless told to."""

    def hits(shift: int) -> int:
        return prepare(column, [Shift(shift)], edition=edition).chance()

    worth = {1: 100 * hits(0)}
    for wanted, intensity in attack_intensities(edition).items():
        if intensity <= column:
            chance = prepare(column, intensity=intensity, edition=edition).chance()
            won, lost = hits(edition.extra_attack_shift), hits(edition.failed_extra_attack_shift)
            worth[wanted] = chance * wanted * won + (100 - chance) * lost
    return max(worth, key=worth.__getitem__)


def best_bet(fighter: Fighter) -> int:
    """Nobody risks a penalty unasked for attacks that they would not make."""
    profile = fighter.profile
    if not profile.edition.repeats(profile.weapons[0].form):
        return 1
    return _best_try(_fighting(fighter).column, profile.edition)


def _usual_count(fighter: Fighter) -> int:
    """A gamble is a player's to take, and nobody takes one that cannot be won."""
    edition, ordered = fighter.profile.edition, fighter.habits.attacks
    if not edition.extra_attacks_are_a_gamble:
        return min(ordered, edition.most_attacks) or best_bet(fighter)
    if ordered:
        return max((count for count in possible_counts(fighter) if count <= ordered), default=1)
    return best_bet(fighter) if fighter.is_npc else 1


def _usual_roll(fighter: Fighter) -> _Try:
    """Remembered, since it seldom changes from one turn to the next."""
    profile = fighter.profile
    key = _fighting(fighter), fighter.habits.attacks, fighter.is_npc
    found: _Try | None = profile.memo.get(key)
    return found or profile.remember(key, _try_for(fighter, _usual_count(fighter)))


def _try_for(fighter: Fighter, wanted: int) -> _Try:
    edition = fighter.edition
    if wanted > edition.most_attacks:
        raise RuleError(f"{edition.most_attacks} attacks a turn is the most.", field="attacks")
    if wanted > 1 and edition.extra_attacks_are_a_gamble:
        _check_possible(fighter, wanted, field="attacks")
    return wanted, extra_attacks_feat(fighter, wanted) if wanted > 1 else None


def roll_for_extra_attacks(
    play: Play, fighter: Fighter, wanted: int = 0, *, karma: bool = False, name: str = ""
) -> list[ExtraAttacks]:
    """Once a turn. Failing leaves one attack."""
    turn, edition = fighter.turn, fighter.profile.edition
    if turn.rolled_for_extra or not fighter.standing or stands_by(play.fight, fighter):
        return []
    wanted, feat = _try_for(fighter, wanted) if wanted else _usual_roll(fighter)
    turn.rolled_for_extra = True
    if feat is None:
        return []
    roll = play.roll_for(fighter, name or f"extra.{fighter.id}", feat, declared=karma)
    if success := roll.success:
        turn.actions = wanted
    turn.haste = edition.extra_attack_shift if success else edition.failed_extra_attack_shift
    return [ExtraAttacks(fighter.who, wanted, roll, success)]


def roll_initiative(play: Play, fighters: list[Fighter]) -> list[Initiative]:
    """Highest first."""
    fight = play.fight
    if fight.mode is _SIMULTANEOUS:
        return []
    fighters = [f for f in fighters if not stands_by(fight, f)]
    if fight.mode is _SIDES:
        rollers = [team for side in Side if (team := [f for f in fighters if f.side is side])]
    else:
        rollers = grouped(fighters)
    rolled = []
    for team in rollers:
        entry = place(play, team, play.die(10, f"initiative.{team[0].id}"))
        if entry.who:
            rolled.append((fight.fighters[entry.who[0].id].turn.place, entry))
    rolled.sort(key=_FIRST, reverse=True)
    return [entry for _, entry in rolled]


def place(play: Play, team: Unit, die: int) -> Initiative:
    """A natural 1 is never modified. Ties go to Intuition, and then to a roll that nobody sees."""
    if not 1 <= die <= 10:
        raise RuleError("A d10 shows 1 to 10.", field="die")
    first = team[0]
    if len(team) == 1:
        whos = (first.who,) if first.standing else ()
        bonus, intuition, parts = first.profile.initiative, first.profile.intuition, [team]
    else:
        standing = [fighter for fighter in team if fighter.standing]
        # A hidden fighter's modifier would show in the total of a side that players can see.
        leaders = [f for f in standing if not f.who.hidden] or standing or team
        whos, parts = tuple(map(_WHO, standing)), units(team)
        bonus, intuition = max(map(_INITIATIVE, leaders)), max(map(_INTUITION, leaders))
    total = 1 if die == 1 else die + bonus
    tiebreak = play.dice.roll(_TIEBREAK_SIDES, f"tiebreak.{first.id}")
    for unit in parts:
        for fighter in unit:
            fighter.turn.initiative = total
            fighter.turn.place = (total, intuition, tiebreak, -unit[0].position)
    return Initiative(whos, total, die)


def rolls_with(play: Play, fighter: Fighter) -> Unit:
    """Everyone who shares this fighter's initiative roll."""
    fighters = play.fight.fighters.values()
    if play.fight.mode is InitiativeMode.SIDES:
        return [other for other in fighters if other.side is fighter.side]
    return unit_of(play.fight, fighter)
