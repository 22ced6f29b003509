import re
from html import unescape
from uuid import uuid4

import pytest
from django.urls import reverse
from django.utils.html import strip_tags
from msgspec.structs import replace

from campaigns.models import Role
from characters.bodies import build_of, plain
from characters.models import Dossier, Visibility, Vitals
from characters.printing.columns import thresholds
from characters.services import set_archived, set_visibility
from characters.stunts.models import Stunt
from characters.templatetags.printing import name_in_bold, run_on
from rules.attack_forms import AttackForm
from rules.build import Power
from rules.hyper.state import Drain, Hyper
from rules.mechanics import Jolt, Use
from rules.ranks import Rank
from tests.characters.giants import make_giant
from tests.factories import CharacterFactory, make_build, make_character, make_seat
from tests.rules.hypers import exhausting

SECRETS = {"civilian_name": "Ada Quill", "private_notes": "Owes rent", "judge_notes": "Is a clone"}
ALL_SECRETS = dict.fromkeys(SECRETS, "on")


def sheet_url(character):
    return reverse("print-sheet", args=[character.pk])


def cards_url(seat):
    return reverse("print-cards", args=[seat.campaign.pk])


def words(reply):
    assert reply.status_code == 200
    return " ".join(unescape(strip_tags(reply.text.replace("><", "> <"))).split())


def card_names(reply):
    return re.findall(r'<h2 class="billing">(.*?)</h2>', reply.text)


def secrets_in(reply):
    return {key for key, text in SECRETS.items() if text in words(reply)}


def give_secrets(character, **fields):
    Dossier.objects.filter(character=character).update(
        **{"secret_identity": True} | SECRETS | fields
    )
    return character


def make_npc(judge, name, visibility=Visibility.HIDDEN, **fields):
    npc = make_character(judge, name, kind="npc", **fields)
    set_visibility(seat=judge, character_id=npc.pk, visibility=visibility)
    return npc


def test_a_column_gives_the_least_roll_and_the_result_for_each_color():
    column = thresholds(Rank.EXCELLENT, AttackForm.EDGED)
    assert [(t.roll, t.result) for t in column] == [(41, "hit"), (71, "stun"), (95, "kill")]


def test_the_sheet_has_each_ability_and_attack_with_its_column(player, web):
    hero = make_character(player, fighting=20, strength=40, talents=["Martial Arts B"])
    text = words(web(player).get(sheet_url(hero)))
    assert "Fighting Excellent 20 41 71 95" in text
    assert "40 36 hit 66 slam 95 stun" in text  # The talent moves the punch to Remarkable.
    assert "Health 80" in text


def test_a_wounded_hero_prints_with_full_health_and_what_is_left(player, web, api):
    hero = make_character(player)
    api(player).post(f"/api/v1/characters/{hero.pk}/damage/", {"amount": 15}, format="json")
    assert "Health 40 25 of 40 when printed" in words(web(player).get(sheet_url(hero)))


def test_every_entry_of_every_form_is_on_the_sheet_and_on_the_card(judge, web):
    giant = make_giant(judge, kind="npc")
    build = build_of(giant)
    for url in (sheet_url(giant), cards_url(judge)):
        text = words(web(judge).get(url))
        for entry in (*build.items(), *build.all_powers(), *build.contacts, *build.forms):
            assert entry.name in text
        assert "Hypex-Ex (20)" in text
        assert "Being interrupted" in text


def test_secrets_stay_off_paper_until_each_is_asked_for(judge, web):
    npc = give_secrets(make_npc(judge, "Bilgewater"))
    for url in (sheet_url(npc), cards_url(judge)):
        assert secrets_in(web(judge).get(url)) == set()
        for key in SECRETS:
            assert secrets_in(web(judge).get(url, {key: "on"})) == {key}


def test_asking_gives_only_the_secrets_that_the_viewer_may_read(judge, player, web):
    url = sheet_url(give_secrets(make_character(player)))
    own = web(player).get(url, ALL_SECRETS)
    assert secrets_in(own) == {"civilian_name", "private_notes"}
    assert "judge_notes" not in own.text
    assert secrets_in(web(make_seat(campaign=judge.campaign)).get(url, ALL_SECRETS)) == set()
    give_secrets(make_npc(judge, "Bilgewater", Visibility.SHOWN))
    assert secrets_in(web(player).get(cards_url(judge), ALL_SECRETS)) == set()


def test_a_public_identity_prints_unasked(player, web):
    hero = give_secrets(make_character(player), secret_identity=False)
    assert secrets_in(web(player).get(sheet_url(hero))) == {"civilian_name"}


@pytest.mark.parametrize(("visibility", "status"), [("hidden", 404), ("known", 403)])
def test_a_player_prints_no_npc_whose_sheet_is_secret(judge, player, web, visibility, status):
    npc = make_npc(judge, "Bilgewater", visibility)
    assert web(player).get(sheet_url(npc)).status_code == status
    assert "Bilgewater" not in web(player).get(cards_url(judge)).text
    asked, unknown = (web(player).get(cards_url(judge), {"npc": pk}) for pk in (npc.pk, uuid4()))
    assert words(asked) == words(unknown)


def test_a_stranger_prints_nothing(judge, web):
    stranger = web(make_seat(role=Role.JUDGE))
    assert stranger.get(sheet_url(make_character(judge))).status_code == 404
    assert stranger.get(cards_url(judge)).status_code == 404


def test_cards_are_for_the_chosen_npcs_or_else_all_on_the_roster(judge, web):
    make_character(judge, "Rivet")
    ant, _, cat, dog = (make_npc(judge, name) for name in ("Ant", "Bee", "Cat", "Dog"))
    set_archived(seat=judge, character_id=dog.pk, archived=True)
    assert card_names(web(judge).get(cards_url(judge))) == ["Ant", "Bee", "Cat"]
    chosen = web(judge).get(cards_url(judge), {"npc": [cat.pk, ant.pk]})
    assert card_names(chosen) == ["Ant", "Cat"]


@pytest.mark.parametrize("bad", ["x", "\0", ""])
def test_a_bad_choice_is_explained_and_the_good_ones_still_print(judge, web, bad):
    ant = make_npc(judge, "Ant")
    reply = web(judge).get(cards_url(judge), {"npc": [ant.pk, bad]})
    assert "One of those NPCs is not on the roster." in words(reply)
    assert card_names(reply) == ["Ant"]


def test_markup_in_a_name_or_a_story_stays_text(judge, web):
    npc = give_secrets(make_npc(judge, "<u>Ant"), biography="<u>Bold", judge_notes="<u>Sly")
    for url in (sheet_url(npc), cards_url(judge)):
        assert "<u>" not in web(judge).get(url, ALL_SECRETS).text


def test_the_sheet_and_the_roster_link_to_their_prints(judge, web):
    npc = make_npc(judge, "Ant")
    assert sheet_url(npc) in web(judge).get(npc.get_absolute_url()).text
    assert cards_url(judge) in web(judge).get(reverse("roster", args=[judge.campaign.pk])).text


def test_a_burnout_is_printed_and_the_editor_tells_of_it(web, player):
    hero = CharacterFactory(seat=player, build=exhausting(endurance=30))
    burnout = Hyper(drains=(Drain("p", 4, None),), endurance_burned=10)
    Vitals.objects.update(hyper=plain(burnout))
    printed = words(web(player).get(sheet_url(hero)))
    for expected in ("Endurance Excellent 20", "Health 50", "Force Blast Burned out"):
        assert expected in printed
    editor = web(player).get(reverse("edit-character", args=[hero.pk]))
    assert "Burnout takes 10 off the Endurance" in words(editor)


def test_stunts_print_with_their_tries_unless_they_still_wait_for_the_judge(web, player):
    hero = make_character(player, powers={"Flight": 10})
    for name, state in (("Loop", {"allowed": True, "attempts": 3}), ("Dive", {})):
        Stunt.objects.create(character=hero, power_name="Flight", name=name, **state)
    printed = words(web(player).get(sheet_url(hero)))
    assert "Loop Flight · 3 of 10 tries ✓ ✓ ✓" in printed
    assert "Dive" not in printed


def test_a_bad_name_is_not_printed_as_a_good_one(web, player):
    hero = CharacterFactory(seat=player, build=replace(make_build(), popularity=-10))
    assert "Popularity Infamous -10" in words(web(player).get(sheet_url(hero)))


def test_an_entry_runs_on_without_a_stray_period_or_a_stranded_figure():
    lines = ["It does harm.", "Quirk points: −1", "It lasts."]
    assert run_on(lines, " · ") == "It does harm · Quirk points:\N{NO-BREAK SPACE}−1 · It lasts."


def test_a_card_does_not_say_again_what_its_attack_table_says(judge, web):
    make_npc(judge, "Tide", powers={"Water Control": 30}, gear=["Smoke Grenade"])
    text = words(web(judge).get(cards_url(judge)))
    assert "Wall of water" in text
    assert "is in smoke" in text
    assert "Force attack" not in text
    assert "Price" not in text


def test_paper_starts_a_line_for_each_use_of_a_power(player, web):
    hero = make_character(player, powers={"Force Field Generation": 30})
    page = web(player).get(sheet_url(hero)).text
    assert re.findall(r"<br><b>([\w ]+)\.", page) == ["Shield friends", "Dome"]


def test_a_name_in_bold_stays_text():
    power = Power(id="a", name="Zap", number=10, mechanics=(Use((Jolt(),), name="<i>"),))
    assert name_in_bold("<i>. A <foe>", power) == "<b>&lt;i&gt;.</b> A &lt;foe&gt;"
    assert name_in_bold("A foe. It hurts", power) == "A foe. It hurts"


def test_there_is_nothing_to_print_or_export_in_an_empty_campaign(judge, web):
    roster = reverse("roster", args=[judge.campaign.pk])

    def offers():
        pages = (web(judge).get(url).text for url in (cards_url(judge), roster))
        return re.findall(r">(Print|Export)</", "".join(pages))

    assert offers() == []
    make_npc(judge, "Ant")
    assert offers()[:2] == ["Print", "Export"]
