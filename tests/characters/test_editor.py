import pytest
from django.urls import reverse

from campaigns.models import Entry
from characters.bodies import build_of
from characters.editing.sections import LISTED
from characters.models import Character
from rules.catalogs import CATALOGS
from rules.stats import Stat
from tests.characters.editor_page import Controls, EditorPage
from tests.characters.sheets import ABILITIES, create, patch, read
from tests.factories import make_character


@pytest.fixture
def editor(web):
    return lambda seat, character=None: EditorPage(web(seat, htmx=True), seat, character)


def test_a_hero_is_typed_in_by_rank_or_number(editor, player):
    page = editor(player)
    page.add("powers", "body armour", number="Rm")
    page.add("talents", "Martial Arts B")
    reply = page.save(name="Quill", fighting="ex", agility="21", off="Rm (26)", popularity="-5")

    hero = Character.objects.get()
    build = build_of(hero)
    assert reply["HX-Redirect"] == hero.get_absolute_url()
    assert [build.score(Stat(s)) for s in ("fighting", "agility", "off", "def")] == [20, 21, 26, 20]
    assert (build.popularity, hero.owner, hero.karma.balance) == (-5, player.user, 18)
    assert [(p.name, p.number, len(p.mechanics)) for p in build.powers] == [("Body Armor", 30, 1)]


def test_only_the_judge_makes_an_npc(editor, judge, player):
    assert editor(player).save(name="Thug", kind="npc").status_code == 403
    editor(judge).save(name="Thug", kind="npc", unique="false")

    thug = Character.objects.get()
    assert (thug.kind, thug.unique, thug.visibility) == ("npc", False, "hidden")


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("name", ""),
        ("name", "x" * 81),
        ("fighting", "Splendid"),
        ("strength", "-4"),
        ("off", "Ex (40)"),
        ("karma", "-1"),
        ("biography", "x" * 20_001),
        ("biography", "a\0b"),
        ("powers-search", "Flight"),
    ],
    ids=lambda value: value[:13],
)
def test_a_mistake_is_named_by_its_field_and_saves_nothing(editor, player, field, typed):
    reply = editor(player).save({"name": "Quill", field: typed})

    assert (reply.status_code, list(reply.json()["errors"])) == (400, [field])
    assert not Character.objects.exists()


def test_a_row_with_a_mistake_blocks_saving_until_it_is_removed(editor, player):
    page = editor(player)
    row = page.add("powers", "Flight", number="fast")

    assert list(page.save(name="Quill").json()["errors"]) == [f"{row}-number"]
    page.save({f"{row}-removed": "on"}, name="Quill")
    assert build_of(Character.objects.get()).powers == ()


@pytest.mark.parametrize(
    "junk", [{"powers": "<b>"}, {"powers": "abcd", "powers-abcd-mechanics": "{"}]
)
def test_a_garbled_form_is_refused(editor, player, junk):
    assert editor(player).save(junk, name="Quill").status_code == 400


def test_saving_an_untouched_sheet_changes_nothing(api, editor, judge, player):
    hero = create(api(player), player)
    entries = Entry.objects.count()

    assert "HX-Redirect" in editor(player, hero).save()
    assert "HX-Redirect" in editor(judge, hero).save()
    assert Entry.objects.count() == entries


@pytest.mark.system
def test_every_catalog_entry_survives_the_editor(api, editor, judge):
    lists = {key: [{"name": e.name, "number": 8} for e in CATALOGS[key]] for key in LISTED}
    hero = create(api(judge), judge, {"name": "All", "abilities": ABILITIES} | lists)
    before = hero.build

    editor(judge, hero).save(name="Everything")
    hero.refresh_from_db()
    assert (hero.name, hero.build) == ("Everything", before)


def test_two_people_editing_different_sections_both_win(api, editor, judge, player):
    hero = create(api(player), player)
    first, second = editor(judge, hero), editor(player, hero)
    first.save(agility="Am")
    second.add("talents", "Acrobatics")
    second.save()

    saved = read(api(player), hero)
    assert (saved["abilities"]["agility"], saved["talents"][-1]["name"]) == (50, "Acrobatics")


@pytest.mark.parametrize(("keep_mine", "agility"), [(True, 6), (False, 50)])
def test_a_conflict_shows_both_and_waits_for_a_choice(api, editor, player, keep_mine, agility):
    hero = create(api(player), player)
    page = editor(player, hero)
    theirs = patch(api(player), hero, abilities={"agility": 50}).data

    reply = page.save(agility="Ty", name="Bolt")
    assert reply.status_code == 409
    assert "Agility Am (50)" in reply.text
    assert "Agility Ty (6)" in reply.text
    assert read(api(player), hero)["name"] == "Rivet"

    choice = theirs["versions"]["abilities"] if keep_mine else "theirs"
    assert f'value="{choice}"' in reply.text
    page.save({"resolve-abilities": choice}, agility="Ty", name="Bolt")
    saved = read(api(player), hero)
    assert (saved["name"], saved["abilities"]["agility"]) == ("Bolt", agility)


def test_the_preview_gives_totals_halves_and_warnings_without_saving(api, editor, player):
    hero = create(api(player), player)
    text = editor(player, hero).preview(fighting="Rm", agility="Un").text

    assert "30 Fighting + 100 Agility + 40 Strength + 40 Endurance" in text
    assert "Follows to Incredible (40)" in text
    assert "Outside the rules" in text
    assert read(api(player), hero)["health"]["max"] == 130


def test_the_preview_shows_no_old_totals_while_an_ability_cannot_be_read(editor, player):
    totals = editor(player).preview(reason="-3").text.partition('id="totals"')[2]

    assert "Check the abilities" in totals
    assert "Health" not in totals


def test_a_new_form_keeps_the_usual_powers_unless_told_otherwise(api, editor, player):
    hero = create(api(player), player)
    page = editor(player, hero)
    page.save({f"{page.add('forms')}-name": "Giant"})

    hero.refresh_from_db()
    assert [form.keeps_powers for form in build_of(hero).forms] == [False, True]


def test_a_draft_comes_back_as_typed_mistakes_and_all(editor, player):
    page = editor(player)
    row = page.add("powers", "Flight", number="fast")
    values = Controls(page.save(resume="1", name="Qui").text).values

    assert (values["name"], values[f"{row}-number"]) == (["Qui"], ["fast"])
    assert not Character.objects.exists()


def test_the_picker_shows_each_entrys_line_and_source(web, player):
    url = reverse("editor-search", args=[player.campaign.pk])
    text = web(player).get(url, {"list": "talents", "talents-search": "wrestl"}).text

    assert CATALOGS["talents"]["Wrestling"].summary in text
    assert ">classic<" in text
    assert "Write your own" in text


def test_the_judge_keeps_a_custom_entry_for_anyone_to_pick(api, editor, judge, player):
    written = {"number": "In", "mechanics": '{"kind": "attack", "form": "En"}', "keep": "on"}
    for seat, status in ((player, 403), (judge, 200)):
        page = editor(seat)
        page.add("powers", "Tide Lash", **written)
        assert page.save(name="Undertow").status_code == status

    page = editor(player)
    page.add("powers", "tide lash")
    page.save(name="Quill")
    (power,) = read(api(player), Character.objects.get(name="Quill"))["powers"]
    assert (power["name"], power["number"]) == ("Tide Lash", 40)
    assert power["mechanics"] == [{"kind": "attack", "form": "En"}]


def test_another_players_editor_is_closed(web, judge, player):
    hero = make_character(judge)
    assert web(player).get(reverse("edit-character", args=[hero.pk])).status_code == 403
