"""Random props and a scene's moves, and what must stay true whatever they do."""

from rules.combat import actions
from rules.combat.props import Chase, Countdown, Hazard, Task, Thing
from rules.combat.scene.catalog import HAZARDS, THINGS, VEHICLES, new_hazard, new_thing
from rules.combat.scene.deeds import openings
from rules.ranks import Rank
from tests.rules.powers.random_play import AREAS, random_act


def random_prop(random, fight):
    people, key = list(fight.fighters), random.randrange(7)
    areas = (random.choice(AREAS),) if fight.grid and random.random() < 0.7 else ()
    if key < 2:
        return new_thing(random.choice(list(THINGS)))
    if key < 4:
        return new_thing(random.choice(list(VEHICLES)))
    if key == 4:
        hazard = new_hazard(random.choice(list(HAZARDS)), random.choice((Rank.FEEBLE, Rank.POOR)))
        hazard.areas, hazard.on = areas, () if areas else tuple(random.sample(people, 2))
        return hazard
    if key == 5:
        unseen = [p.id for p in fight.props.values() if p.hidden]
        unseen += (f.id for f in fight.fighters.values() if f.who.hidden)
        details = {"task": Task(successes=2), "damage": 8, "reveals": tuple(unseen[:2])}
        return Countdown(name="Bomb", turns=random.randint(1, 3), areas=areas, **details)
    quarry, *pursuers = random.sample(people, 3)
    return Chase(name="Chase", quarry=quarry, gaps=dict.fromkeys(pursuers, 2), escape_past=30)


def random_scene_action(random, fight, actor):
    offered = openings(fight, actor)
    things = [prop for prop in fight.props.values() if isinstance(prop, Thing)]
    moving = [thing for thing in things if thing.vehicle and thing.vehicle.pace]
    if moving and random.random() < 0.1:
        return actions.Crash(random.choice(moving).id, random.choice(["", things[0].id]))
    if not offered or random.random() < 0.2:
        act = random_act(random, fight, actor)
        targets = (random.choice(list(fight.props)),) if fight.props else act.targets
        return actions.Act(actors=act.actors, move=act.move, trait="psyche", targets=targets)
    opening = random.choice(offered)
    anything = [(each,) for each in (*fight.fighters.values(), *things)]
    targets = random.choice(opening.targets or anything) * opening.move.is_attack
    return actions.Act(
        actors=(actor.id,),
        move=opening.move.id,
        targets=tuple(each.id for each in targets or random.choice(opening.targets or [()])),
        choice=random.choice([*opening.choices] or [""]),
    )


def check_the_scene_holds_together(fight):
    vehicles = [p.vehicle for p in fight.props.values() if isinstance(p, Thing) and p.vehicle]
    aboard = [key for vehicle in vehicles for key in vehicle.aboard]
    assert len(aboard) == len(set(aboard))
    assert all(vehicle.driver in ("", *vehicle.aboard) for vehicle in vehicles)
    for fighter in fight.fighters.values():
        if (thing := fight.vehicle_of(fighter.id)) and thing.id in fight.spots:
            assert fight.spots[fighter.id] == fight.spots[thing.id]
        for prop in (fight.props[mark.prop] for mark in fighter.marks if mark.prop):
            assert (prop.hidden, prop.over) == (False, False)
            assert not isinstance(prop, Hazard) or fighter.id in prop.caught
