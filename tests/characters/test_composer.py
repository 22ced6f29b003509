"""Writing your own power: the drawer that composes an effect, and the editor around it."""

from typing import get_args

import msgspec
import pytest
from django.urls import reverse

from characters.bodies import build_of
from characters.custom.composing import Composer
from characters.custom.effects import FORMS, read_mechanic
from characters.custom.starters import FOR_A_STATE, FOR_A_USE, FOR_AN_ENTRY
from characters.custom.use_forms import STOCK_KINDS
from characters.models import Character
from characters.stock.catalog import stock
from rules import mechanics as kinds
from rules.attack_forms import DamageClass
from rules.build import Nature
from rules.catalogs import CATALOGS, POWERS
from rules.editions import CORE
from rules.gains import gains
from rules.mechanics import Flag, Lasts, Restriction, Tag, WayOut, parts_of
from rules.stats import Stat
from tests.characters.editor_page import Controls, EditorPage
from tests.characters.sheets import ABILITIES, create, read
from tests.factories import make_build

ROW = "powers-abcd"
HOLDS_PARTS = {"state", "use", "gives", "results"}


class Drawer:
    """Fills in what the drawer shows, and presses its buttons."""

    def __init__(self, client, seat, **opening):
        self.client = client
        self.url = f"{reverse('editor-effect', args=[seat.campaign.pk])}?row={ROW}"
        self.page = client.get(self.url.partition("?")[0], {"row": ROW, **opening})

    def send(self, go="", **fields):
        typed = {name.replace("inner_", "inner-"): value for name, value in fields.items()}
        return self.client.post(self.url, Controls(self.page.text).values | typed | {"go": go})

    def press(self, go, **fields):
        assert f'value="{go}"' in self.page.text
        self.page = self.send(go, **fields)
        assert self.page["HX-Retarget"] == "#drawer-panel"

    def finish(self, **fields):
        (written,) = Controls(self.send(**fields).text).values[f"{ROW}-mechanics"]
        return read_mechanic(written)


@pytest.fixture
def drawer(web, player):
    client = web(player, htmx=True)
    return lambda **opening: Drawer(client, player, **opening)


def every_part(parts):
    for part in parts:
        yield part
        yield from every_part(parts_of(part))


def test_every_kind_of_part_is_offered_and_has_a_control_for_each_field():
    assert {type(s.part) for s in (*FOR_A_STATE.common, *FOR_A_STATE.rest)} == set(
        get_args(kinds.Mechanic)
    )
    assert {type(s.part) for s in (*FOR_A_USE.common, *FOR_A_USE.rest)} == set(
        get_args(kinds.Result)
    )
    for kind, form in FORMS.items():
        assert set(kind.__struct_fields__) - HOLDS_PARTS <= set(form.base_fields), kind


@pytest.mark.system
def test_every_part_in_the_catalogs_can_be_typed_into_a_blank_form():
    written = (m for catalog in CATALOGS.values() for entry in catalog for m in entry.mechanics)
    for part in set(every_part(written)):
        form = FORMS[type(part)]
        typed = {field.name: field.value() for field in form(None, edition=CORE, mechanic=part)}
        assert form(typed, edition=CORE, mechanic=part).mechanic() == part
        anew = form(typed, edition=CORE).mechanic()
        for name in set(part.__struct_fields__) - HOLDS_PARTS:
            assert getattr(anew, name) == getattr(part, name), (part, name)


@pytest.mark.system
def test_every_starter_can_be_added_as_it_comes(drawer):
    for starter in (*FOR_AN_ENTRY.common, *FOR_AN_ENTRY.rest):
        assert drawer(kind=starter.key).finish() == starter.part


def test_a_condition_is_composed_three_parts_deep(drawer):
    panel = drawer(kind="condition")
    panel.press("open:0", resisted_by="will", tags="mental")
    panel.press(
        "add:exposure", inner_name="Spellbound", inner_lasts="turns", inner_way_out="resist"
    )
    panel.press("up", columns="2")
    panel.press("open:0")
    assert "fights for the user; +2 CS on attacks" in panel.send("read", flag="controlled").text

    gives = (kinds.Has(Flag.CONTROLLED), kinds.Exposure(2))
    state = kinds.State("Spellbound", gives, lasts=Lasts.TURNS, way_out=WayOut.RESIST)
    use = kinds.Use((kinds.Give(state),), resisted_by=Stat.WILLPOWER, tags=(Tag.MENTAL,))
    assert panel.finish(flag="controlled") == use


def test_changing_one_part_leaves_the_rest_of_a_catalog_power_as_it_was(drawer):
    toggle = next(m for m in POWERS["Growth"].mechanics if isinstance(m, kinds.Toggle))
    panel = drawer(was=msgspec.json.encode(toggle).decode())
    panel.press("open:1")
    panel.press("up")
    renamed = msgspec.structs.replace(toggle.state, name="Colossal")
    assert panel.finish(inner_name="Colossal") == kinds.Toggle(renamed, group="size")


def test_a_use_keeps_one_result(drawer):
    panel = drawer(kind="use")
    assert "remove:0" not in panel.page.text
    assert "needs something to follow" in str(panel.send("remove:0").json())
    panel.press("add:jolt")
    panel.press("remove:0")
    assert panel.finish().results == (kinds.Jolt(),)


@pytest.mark.parametrize(
    ("kind", "typed", "field"),
    [
        ("toggle", {"inner_name": ""}, "inner-name"),
        ("attack", {"stunt": "on"}, "name"),
        ("attack", {"damage": "lots"}, "damage"),
        ("sense", {"if_lower": "automatic"}, "if_equal"),
        ("toggle", {"path": "7"}, "__all__"),
        ("attack", {"go": "add:flag"}, "__all__"),
    ],
)
def test_a_mistake_is_named_by_its_field(drawer, kind, typed, field):
    assert list(drawer(kind=kind).send(**typed).json()["errors"]) == [field]


def test_nesting_stops_at_its_limit():
    composer = Composer(kinds.Tier(()), (), CORE)
    for _ in range(kinds.MAX_NESTING):
        composer = composer.after("add:tier")
    with pytest.raises(ValueError, match="8 deep"):
        composer.after("add:tier")


def test_a_similar_power_is_found_and_copied(web, player):
    client, url = web(player, htmx=True), reverse("editor-similar", args=[player.campaign.pk])
    assert 'value="Healing"' in client.get(url, {"row": ROW, "like": "heal"}).text
    copied = Controls(client.post(f"{url}?row={ROW}", {"pick": "Healing"}).text).values
    assert tuple(map(read_mechanic, copied[f"{ROW}-mechanics"])) == POWERS["Healing"].mechanics[:1]
    assert "like" in client.post(f"{url}?row={ROW}", {"like": "zzz"}).json()["errors"]


def test_the_owner_is_asked_what_absorption_works_against(web, player, drawer):
    url = reverse("editor-row", args=[player.campaign.pk])
    assert "Name what" in web(player).get(url, {"list": "powers", "name": "Absorption"}).text
    ward = drawer(kind="ward").finish(does="absorb", tags="fire", against="force")
    assert ward == kinds.Ward(kinds.Warding.ABSORB, (DamageClass.FORCE,), (Tag.FIRE,))


def test_a_rankless_robot_with_a_limitation_is_saved_and_survives_another_edit(web, player, api):
    client, limit = web(player, htmx=True), kinds.Limit(Restriction.CHARGES, 3)
    page = EditorPage(client, player)
    row = page.add("powers", "Spare Battery", rankless="on", number="")
    page.add(f"{row}-limitations", "Runs down", mechanics=msgspec.json.encode(limit).decode())
    page.save(name="Tin", nature="robot")
    EditorPage(client, player, Character.objects.get()).save(name="Tin Lizzie")

    hero = Character.objects.get()
    (power,) = build_of(hero).powers
    assert (hero.name, build_of(hero).nature) == ("Tin Lizzie", Nature.ROBOT)
    assert (power.rankless, power.limitations[0].mechanics) == (True, (limit,))
    sheet = client.get(hero.get_absolute_url()).text
    assert f"roll/{power.id}" not in sheet
    assert "3 uses left" in sheet
    assert read(api(player), hero)["nature"] == "robot"


def test_the_api_takes_a_rankless_power_and_a_renamed_one(player, api):
    powers = [{"name": "Immortality"}, {"name": "Mend", "catalog_name": "Healing", "number": 20}]
    hero = create(api(player), player, {"name": "Eon", "abilities": ABILITIES, "powers": powers})
    ageless, mend = build_of(hero).powers
    assert ageless.rankless
    assert (mend.name, mend.mechanics) == ("Mend", POWERS["Healing"].mechanics)


def test_passing_a_talent_off_as_another_is_a_gain():
    before = make_build(talents=["Law"])
    posing = msgspec.structs.replace(before.talents[0], catalog_name="Leadership")
    assert gains(before, msgspec.structs.replace(before, talents=(posing,)), CORE)


def test_a_summons_is_offered_only_kinds_that_the_stock_has():
    assert set(STOCK_KINDS) <= {npc.category for npc in stock() if not npc.unique}
