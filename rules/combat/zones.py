"""Filled areas: smoke, darkness, fire, a dome. With no map, the state goes on whoever is ticked."""

from msgspec.structs import replace

from rules.combat.actions import ClearArea
from rules.combat.blow import Blow
from rules.combat.casting import mark_for, put_on
from rules.combat.play import Play
from rules.combat.power_events import Filled
from rules.combat.state import Fight, Fighter, Zone
from rules.errors import RuleError
from rules.harm.marks import Mark
from rules.harm.states import end_state
from rules.harm.vitals import State
from rules.mechanics import Fill, WayOut
from rules.ranks import shifted_score

MAX_ZONES = 100
"""In one fight. Past this, the oldest clears."""


def fill(play: Play, blow: Blow, rule: Fill, ticked: list[Fighter]) -> None:
    fight, places = play.fight, blow.act.places
    mark = mark_for(play, blow, rule.state)
    if fight.grid is None or not places:
        if mark.hostile and mark.state and mark.way_out is WayOut.NONE:
            mark = replace(
                mark, state=replace(mark.state, way_out=WayOut.ACTION, remedy="Get clear")
            )
        for fighter in ticked:
            if _takes(fighter, mark):
                put_on(play, fighter, mark)
        return
    mark = replace(mark, number=shifted_score(mark.number, 1 - len(places)))
    kept = (z for z in fight.zones if z.area not in places or z.mark.name != mark.name)
    made = (Zone(area, replace(mark, area=area)) for area in places)
    fight.zones = (*kept, *made)[-MAX_ZONES:]
    play.events.append(Filled(mark.name, places))


def _takes(fighter: Fighter, mark: Mark) -> bool:
    """Nobody suffers from what they are keeping up themselves."""
    own = mark.hostile and mark.kept_up and mark.source and mark.source.id == fighter.id
    gone = fighter.withdrawn or fighter.vitals.state is State.DEAD
    return not (own or gone or fighter.profile.kit.is_immune(None, frozenset(mark.tags)))


def clear(play: Play, zones: list[Zone]) -> None:
    if not zones:
        return
    play.fight.zones = tuple(zone for zone in play.fight.zones if zone not in zones)
    for name in dict.fromkeys(zone.mark.name for zone in zones):
        areas = tuple(zone.area for zone in zones if zone.mark.name == name)
        play.events.append(Filled(name, areas, cleared=True))


def clear_area(play: Play, action: ClearArea) -> None:
    zones = [z for z in play.fight.zones if (z.area, z.mark.name) == (action.area, action.name)]
    if not zones:
        raise RuleError("That has already cleared.", field="area")
    clear(play, zones)


def zones_at(fight: Fight, area: str) -> list[Zone]:
    return [zone for zone in fight.zones if zone.area == area]


def keep_in_step(play: Play, fighter: Fighter) -> bool:
    """Gives a fighter the states of the area that they are in. Says whether any changed."""
    here = zones_at(play.fight, play.fight.area_of(fighter))
    due = {zone.mark.name: zone.mark for zone in here if _takes(fighter, zone.mark)}
    left = [mark for mark in play.fight.states_on(fighter) if mark.area and mark.name not in due]
    for mark in left:
        end_state(play, fighter, mark)
    entered = [mark for name, mark in due.items() if fighter.mark_named(name) != mark]
    for mark in entered:
        put_on(play, fighter, mark)
    return bool(left or entered)
