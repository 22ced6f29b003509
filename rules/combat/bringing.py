"""Uses that change who is where: teleporting, duplicates and summons."""

from uuid import uuid4

from msgspec.structs import replace

from rules.combat.blow import Blow
from rules.combat.holds import break_contact
from rules.combat.perils import rescue
from rules.combat.play import Play
from rules.combat.power_events import Brought, Carried
from rules.combat.state import Arrival, Fight, Fighter, Part, Turn
from rules.harm.conditions import Kind
from rules.harm.events import Check, Checked, Outcome
from rules.harm.marks import Mark
from rules.harm.states import end_state
from rules.harm.vitals import Vitals
from rules.harm.wounds import stun
from rules.mechanics import Bring, Carry, Flag, Has, State
from rules.rank_tables import pounds_lifted
from rules.stats import Stat

MAX_CONJURED = 30
"""In one fight, whoever made them."""
POUNDS_A_PERSON = 200


def seats_for(carrier: Fighter) -> int | None:
    """How many passengers this one can lift. None is any number."""
    pounds = pounds_lifted(carrier.edition).get(carrier.rank(Stat.STRENGTH))
    return None if pounds is None else pounds // POUNDS_A_PERSON


def carry(play: Play, blow: Blow, rule: Carry, travelers: list[Fighter]) -> None:
    fight, user, place = play.fight, blow.actor, next(iter(blow.act.places), "")
    passengers = [traveler for traveler in travelers if traveler is not user]
    play.events.append(Carried(user.who, tuple(each.who for each in passengers), place))
    for number, traveler in enumerate((user, *passengers)):
        break_contact(play, traveler)
        fight.put_ashore(traveler.id)
        rescue(play, traveler, Kind.FALLING)
        for mark in traveler.marks:
            if mark.has(Flag.HELD):
                end_state(play, traveler, mark)
        if fight.grid and place:
            fight.spots = fight.spots | {traveler.id: fight.grid.named(place).middle()}
        if rule.jarring and number and traveler.conscious:
            play.suffix = f".{number}" if number > 1 else ""
            _jar(play, traveler)


def _jar(play: Play, passenger: Fighter) -> None:
    name = play.named("resist", "check")
    roll = play.roll_for(passenger, name, passenger.feat(Stat.RESISTANCE))
    if not roll.success:
        stun(play, passenger, 1)
    outcome = Outcome.UNAFFECTED if roll.success else Outcome.STUNNED
    play.events.append(Checked(passenger.who, Check.STUN, roll, outcome, int(not roll.success)))


def conjured_by(fight: Fight, maker: Fighter | None = None, item: str = "") -> list[Fighter]:
    """With no maker, all of them."""
    marks = ((f, f.mark_with(Flag.CONJURED)) for f in fight.fighters.values())
    return [
        fighter
        for fighter, mark in marks
        if mark and mark.source
        if maker is None or (mark.source.id, mark.item) == (maker.id, item)
    ]


def bring(play: Play, blow: Blow, rule: Bring) -> None:
    """The newcomer shares its maker's initiative, and acts from the next turn."""
    fight, maker, item = play.fight, blow.actor, blow.move.item
    recruit = None if rule.copy else fight.bench[blow.act.choice]
    name = "Duplicate" if rule.copy else "Summoned"
    state = State(name, (Has(Flag.CONJURED),), rule.columns, kept_up=True)
    silences = (item,) if rule.copy else ()
    mark = Mark(
        name, rule.columns, None, state, 0, maker.who, item, hostile=True, silences=silences
    )
    who = replace(recruit.who if recruit else maker.who, id=str(uuid4()), hidden=maker.who.hidden)
    who = who if recruit else replace(who, name=f"{who.name} copy")
    place = (*maker.turn.place, -1) if maker.turn.place else ()
    newcomer = Fighter(
        who,
        recruit.profile if recruit else maker.usual,
        Vitals(marks=(mark,), settings=() if recruit else maker.settings),
        fight.side_of(maker),
        is_npc=True,
        part=Part(
            position=max(fighter.position for fighter in fight.fighters.values()) + 1,
            turn=Turn(initiative=maker.turn.initiative, place=place, acted=1),
        ),
    )
    fight.fighters[newcomer.id] = newcomer
    fight.arrivals += (Arrival(newcomer.id, maker.id, "" if rule.copy else blow.act.choice),)
    if maker.id in fight.spots:
        fight.spots = fight.spots | {newcomer.id: fight.spots[maker.id]}
    play.events.append(Brought(maker.who, who, rule.copy))
