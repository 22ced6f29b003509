"""What the heroes did to the scene: whom they rescued, and what they broke."""

from dataclasses import dataclass, field
from itertools import chain
from uuid import UUID

from combat.awards.outcome import Outcome
from combat.models import Combatant
from combat.table import Table
from rules.awards import DEEDS
from rules.combat.props import Thing
from rules.combat.scene.events import Broke, Rescued

RESCUE, DAMAGE = DEEDS["rescue"], DEEDS["damage"]


@dataclass
class Record:
    """One hero's, of what the players saw."""

    saved: list[str] = field(default_factory=list)
    acts: list[int] = field(default_factory=list)
    """How many each act of rescue saved."""
    broken: list[str] = field(default_factory=list)
    areas: int = 0


def records_in(table: Table, outcome: Outcome) -> dict[UUID, Record]:
    """By hero. A person is saved once, and an area wrecked once: the first to do it counts."""
    records = {hero: Record() for hero in outcome.team}
    # With their duplicates, who may have vanished since.
    selves = Combatant.objects.filter(encounter=table.encounter, character__in=records)
    doers = {str(key): records[hero] for key, hero in selves.values_list("pk", "character")}
    counted: set[str] = set()
    for event in chain.from_iterable(outcome.history):
        match event:
            case Rescued(who, saved, success=True) if rescuer := doers.get(event.master or who.id):
                if new := [each for each in saved if not (each.hidden or each.id in counted)]:
                    counted.update(each.id for each in new)
                    rescuer.saved += (each.public().name for each in new)
                    rescuer.acts.append(len(new))
            case Broke(thing, by, area) if by and by.id in doers and not thing.hidden:
                prop = table.fight.props.get(thing.id)
                if thing.id not in counted and not (isinstance(prop, Thing) and not prop.broken):
                    doers[by.id].broken.append(thing.name)
                    doers[by.id].areas += (area or thing.id) not in counted
                    counted |= {thing.id, area or thing.id}
    return records
