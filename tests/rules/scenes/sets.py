"""What the tests of scenes share. As in the arena, everyone is Good (10), with 40 Health."""

from msgspec.structs import replace

from rules.combat.actions import Settle
from rules.combat.props import Thing
from rules.combat.scene.catalog import new_thing
from rules.combat.state import Side
from tests.rules.combat.arena import fighter


def bystander(name="clerk", **details):
    return fighter(name, Side.BYSTANDERS, npc=True, **details)


def crowd(size):
    return [bystander(f"b{number}", group="crowd") for number in range(size)]


def put(arena, key, prop, at=""):
    """It becomes an attribute of the arena, as the fighters are."""
    fight = arena.fight
    prop.id, prop.name = key, prop.name or key.title()
    fight.props[key] = prop
    if at:
        fight.move_to(key, fight.grid.named(at).middle())
    setattr(arena, key, prop)
    return arena


def thing(arena, material, pounds=None, *, key="wall", at=""):
    return put(arena, key, Thing(material=material, pounds=pounds), at)


def vehicle(arena, name="Van", *aboard, key="van", at="", pace=0, **ratings):
    """The first aboard drives."""
    made = new_thing(name)
    made.vehicle.aboard, made.vehicle.driver = aboard, next(iter(aboard), "")
    made.vehicle.pace, made.vehicle.now = pace, replace(made.vehicle.now, **ratings)
    return put(arena, key, made, at).do(Settle())


def where(arena, key):
    return arena.fight.spots[key].cell.name
