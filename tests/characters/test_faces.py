import re
import tomllib
from importlib.resources import files
from pathlib import Path
from random import Random

import pytest
from django.conf import settings
from msgspec.structs import replace

from characters.faces import (
    face_for_name,
    icon_for_action,
    icon_for_condition,
    icon_for_name,
    icon_for_power,
    neutral_face,
)
from characters.faces.emblems import pick_emblem
from characters.faces.library import ICON_WORDS, ICONS, LOOKS, words_of
from characters.stock.catalog import stock
from characters.templatetags.faces import emblem
from rules.attack_forms import AttackForm
from rules.catalogs import GEAR, POWERS, TALENTS
from rules.combat import moves
from rules.combat.moves import Move, SceneMove, Special
from rules.combat.scene.catalog import HAZARDS, THINGS, VEHICLES
from rules.harm.conditions import Kind
from rules.profile import compile_profile
from tests.factories import make_build


def test_the_sprite_holds_exactly_the_listed_icons():
    sprite = Path(settings.ASSETS_DIR, "static/icons/sprite.svg").read_text()
    assert set(re.findall(r'<symbol id="([^"]+)"', sprite)) == set(ICONS)


def test_every_icon_that_the_data_names_is_listed():
    named = {*LOOKS.spare, *(look.icon for look in LOOKS.scenery.values())}
    for table in (LOOKS.actions, LOOKS.attack_forms, LOOKS.conditions):
        named.update(table.values())
    assert named <= set(ICONS)


def luminance(color):
    parts = (int(color[at : at + 2], 16) / 255 for at in (1, 3, 5))
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def test_every_icon_stands_out_from_its_ground():
    for look in (*LOOKS.colors.values(), *LOOKS.scenery.values(), neutral_face()):
        dark, light = sorted(map(luminance, (look.ground, look.ink)))
        assert (light + 0.05) / (dark + 0.05) >= 3, look


def test_every_catalog_power_is_named_in_the_icons_data():
    assert [entry.name for entry in POWERS if words_of(entry.name) not in ICON_WORDS.keys] == []


def test_every_talent_and_piece_of_gear_has_an_icon_of_its_own():
    assert [entry.name for entry in (*TALENTS, *GEAR) if not icon_for_name(entry.name, "")] == []


def test_every_move_and_way_to_attack_has_an_icon():
    common = {move.id for move in vars(moves).values() if isinstance(move, Move)}
    assert [
        key for key in {*common, *Special, *SceneMove, "charge"} if key not in LOOKS.actions
    ] == []
    assert set(LOOKS.attack_forms) == set(AttackForm)


def test_every_condition_has_an_icon():
    assert set(LOOKS.conditions) == set(Kind)


def test_a_state_goes_by_its_name_but_a_hold_not_by_its_holders():
    assert icon_for_condition(Kind.CUSTOM, "Blinded") == "blindfold"
    assert icon_for_condition(Kind.CUSTOM, "Peckish") == LOOKS.conditions["custom"]
    assert icon_for_condition(Kind.HELD, "Tiger") == LOOKS.conditions["held"]


def test_a_renamed_power_and_its_attack_keep_the_catalogs_icon():
    build = make_build(powers={"Cold Ray": 30})
    power = replace(build.powers[0], name="Cat’s Breath", catalog_name="Cold Ray")
    build = replace(build, powers=(power,))
    ray = next(weapon for weapon in compile_profile(build).weapons if weapon.item == power.id)

    assert icon_for_power(power) == "frozen-arrow"
    assert icon_for_action(Move(ray.id, ray.name, ray), build) == "frozen-arrow"
    assert icon_for_action(Move(ray.id, "Zzt", ray)) == LOOKS.attack_forms[ray.form]


@pytest.mark.parametrize(
    ("name", "icon"),
    [
        ("Guard dog", "hound"),
        ("Dock thugs", "balaclava"),
        ("Madame Fathom", "jellyfish"),
        ("Wolfgirl", "wolf-head"),
        ("L’ÉCLIPSE", "eclipse"),
    ],
)
def test_a_name_comes_before_powers(name, icon):
    assert pick_emblem(name, ("Telepathy",)).icon == icon


@pytest.mark.parametrize("name", ["Zorg", "影", "", "42"])
def test_a_name_that_suggests_nothing_leaves_it_to_the_powers(name):
    assert pick_emblem(name, ("Telepathy",)).icon == "telepathy"
    assert pick_emblem(name).icon in LOOKS.spare


def test_the_stock_and_sample_characters_all_differ_and_none_gets_a_spare():
    heroes, adventure = (
        tomllib.loads(files("uhweb.sample").joinpath(name).read_text("utf-8"))
        for name in ("harbor_watch.toml", "drowned_bell.toml")
    )
    sample = [*heroes["characters"], *(npc for npc in adventure["npcs"] if "emblem" not in npc)]
    for names in ([npc.name for npc in stock()], [each["name"] for each in sample]):
        assert [name for name in names if not ICON_WORDS.find(name, whole_words=True)] == []
        assert len({pick_emblem(name) for name in names}) == len(names)


def test_two_of_a_roster_seldom_look_alike():
    dice, powers = Random(1), [entry.name for entry in POWERS]
    rosters = [
        {pick_emblem(f"No. {roster}-{n}", tuple(dice.sample(powers, 3))) for n in range(12)}
        for roster in range(200)
    ]
    assert sum(len(emblems) < 12 for emblems in rosters) <= 20


@pytest.mark.parametrize(
    ("name", "kind", "icon"),
    [
        ("Vault door", "thing", "strongbox"),
        ("Fire hydrant", "thing", "water-fountain"),
        ("Stack of crates", "thing", "wooden-crate"),
        ("Getaway van", "vehicle", "surfer-van"),
        ("Night crew", "people", "three-friends"),
        ("The hold floods", "countdown", "waves"),
        ("Whatsit", "vehicle", "city-car"),
        ("Whatsit", "hazard", "hazard-sign"),
    ],
)
def test_scenery_goes_by_its_name_or_else_its_kind(name, kind, icon):
    assert face_for_name(name, kind).icon == icon


def test_all_scenery_and_every_hazards_state_has_an_icon_of_its_own():
    names = [*THINGS, *VEHICLES, *HAZARDS, *(hazard.state.name for hazard in HAZARDS.values())]
    assert [name for name in names if not icon_for_name(name, "")] == []


@pytest.mark.parametrize(
    ("side", "look"),
    [
        ("", "emblem-square ring-foes"),
        ("heroes", "emblem-round ring-heroes"),
        ("bystanders", "emblem-round ring-scene"),
    ],
)
def test_an_npcs_shape_and_ring_follow_its_side(side, look):
    assert look in emblem(pick_emblem("Reporter").face(foe=True), side=side)
