import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from characters.story.markdown import render_markdown
from tests.characters.sheets import ABILITIES, create
from tests.factories import make_character


@pytest.fixture
def sheet_text(api, web, player):
    hero = create(api(player), player)
    return lambda: " ".join(strip_tags(web(player).get(hero.get_absolute_url()).text).split())


def test_the_sheet_shows_the_whole_build_with_powers_before_lore(sheet_text):
    text = sheet_text()
    in_order = [
        "Altered Human",
        "Dreadnought",
        "off Rm 30",
        "Strength HK-In (40): Anger",
        "Hypex-Ex (21)",
        "Limitation: Night Only",
        "Stunt: Pin a sleeve",
        "Amazing to hit (+2 CS Martial Arts B) damage 40",
        "physical 30 energy 10",
        "Trivia (ships)",
        "Knife ×2",
        "Trigger: zinc",
        "Ida Marsh (Law)",
        "cash Pr 4",
        "Lifts10 tons",
        "Runs3 areas a turn",
        "20 Fighting + 30 Agility + 40 Strength + 40 Endurance",
        "A welder.",
    ]
    assert [part for part in in_order if part not in text] == []
    assert sorted(in_order, key=text.index) == in_order


def test_the_sheet_uses_the_editions_notation(sheet_text, player):
    player.campaign.edition_key = "case"
    player.campaign.save()
    text = sheet_text()

    assert "HE-Ex (21)" in text
    assert "vgr In 40" in text


def test_markdown_keeps_formatting_below_the_pages_own_headings():
    assert render_markdown("# Early\n*life*") == "<h3>Early</h3>\n<p><em>life</em></p>\n"


@pytest.mark.parametrize(
    ("text", "absent"),
    [
        ("<script>alert(1)</script>", "<script"),
        ("<b onclick=x>hi</b>", "<b"),
        ("[go](javascript:alert(1))", "href"),
        ("![me](https://example.com/me.png)", "<img"),
    ],
)
def test_markdown_lets_nothing_active_through(text, absent):
    assert absent not in render_markdown(text)


def test_the_sheet_offers_to_undo_a_change_but_not_its_own_making(api, web, player):
    hero = create(api(player), player)
    undo_url = reverse("undo", args=[player.campaign.pk])
    assert undo_url not in web(player).get(hero.get_absolute_url()).text

    api(player).post(f"/api/v1/characters/{hero.pk}/damage/", {"amount": 5})
    assert undo_url in web(player).get(hero.get_absolute_url()).text


@pytest.fixture
def attack_url(api, web, player):
    build = {
        "name": "Ember",
        "abilities": ABILITIES | {"fighting": 20, "agility": 10},
        "powers": [{"name": "Fire Generation", "number": 50}],
        "talents": [{"name": "Martial Arts B"}],
    }
    page = web(player).get(create(api(player), player, build).get_absolute_url()).text
    return lambda name: re.search(rf'href="([^"]+/attack-[^"]+)" data-drawer>{name}<', page)[1]


@pytest.mark.parametrize(
    ("attack", "column", "yellow"),
    [("Punch", "Remarkable", "Slam"), ("Fire Generation", "Good", "Bullseye")],
)
def test_an_attack_rolls_on_the_ability_that_aims_it(
    attack_url, web, player, attack, column, yellow
):
    panel = web(player).get(attack_url(attack)).text

    assert f'<b class="figure">{column}</b>' in panel
    assert yellow in panel


@pytest.mark.parametrize(("die", "result"), [(1, "miss"), (36, "hit"), (100, "stun")])
def test_an_attacks_roll_names_its_result(attack_url, web, player, die, result):
    reply = web(player, htmx=True).post(attack_url("Punch"), {"shift": 0, "die": die})

    assert f"Ember attacks with Punch: {result}." in strip_tags(reply.text)


def test_the_line_beside_a_switch_is_the_one_that_explains_it(web, player):
    hero = make_character(player, powers={"Magic": 30})
    page = web(player).get(hero.get_absolute_url()).text

    assert re.search(r'class="gist">([^<]+)', page)[1].startswith("Off · arcane shield")
