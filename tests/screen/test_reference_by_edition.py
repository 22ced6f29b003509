"""The reference, its calculators and their API in the classic edition, and with house rules."""

import re
from html import unescape

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from campaigns.services import change_settings
from rules.calculators import CALCULATORS
from rules.datafiles import read_toml
from rules.editions import CORE, EDITIONS, HOUSE_RULES, Edition
from rules.phrasing import applies
from rules.reference.differences import differences_between, stances
from rules.reference.guide import chapters
from rules.reference.search import search
from rules.reference.tables import tables
from tests.factories import make_character

CLASSIC = EDITIONS["classic"]
LACKED = re.compile(
    r"halves\b(?! ranges)|half (of Strength|that)|quirk|negative health|mental health|Shift [ABC]\b"
    r"|hyperex|hyperk|surge|(fighting|wrestling) dodge|Fighting to dodge|checks by intensity"
    r"|(?-i: stamina)|\((off|def|dex|bal|upr|lwr|res|will|awr|cash)\w*\)|\[(if|unless|by) ",
    re.IGNORECASE,
)


def rules_of(edition):
    return {
        (rule.title, rule.source == "ruling"): rule
        for chapter in chapters(edition).values()
        for rule in (*chapter.rules, *chapter.rulings)
    }


def words_of(response):
    assert response.status_code == 200
    main = response.text.partition("<main")[2].partition("</main>")[0]
    return " ".join(unescape(strip_tags(f"<main{main}")).split())


def test_no_page_of_the_classic_reference_shows_what_classic_lacks(client, db):
    contents = client.get("/rules/?edition=classic")
    links = set(re.findall(r'href="(/rules/[^"]+edition=classic)"', contents.text))
    assert len(links) > 35
    found = {
        (link, lacked[0])
        for link in (links | {"/rules/?edition=classic"}) - {"/rules/editions/?edition=classic"}
        for lacked in LACKED.finditer(words_of(client.get(link)))
    }
    assert not found


@pytest.mark.parametrize("route", ["chapters", "rulings", "calculators", "limitations", "quirks"])
def test_the_classic_api_shows_nothing_that_classic_lacks(client, db, route):
    assert LACKED.search(client.get(f"/api/v1/rules/{route}/").text)
    assert not LACKED.search(client.get(f"/api/v1/rules/{route}/?edition=classic").text)


@pytest.mark.parametrize("words", ["quirk", "hyperexhaustive", "negative health"])
def test_a_search_for_what_classic_lacks_leads_only_to_the_editions_page(words):
    assert {hit.page for hit in search(words, CLASSIC)} == {"editions"}


@pytest.mark.parametrize(
    ("title", "words", "marks"),
    [
        ("Intensity", "3 or more ranks below", ()),
        ("Lacking a talent", "no penalty", ("one source",)),
        ("Power stunts", "1 red, 3 yellow, 6 green", ("one source",)),
        ("Initiative", "best Intuition number", ()),
        ("Extra attacks", "Remarkable for 2 or Amazing for 3. Each attack is then at −1 CS", ()),
        ("Charging", "no limit. It is rolled on Endurance, at +1 CS for each area up to +3", ()),
        ("Dodging", "ranged attacks and charges", ()),
        ("Evading", "one adjacent foe", ()),
        ("Full holds", "plain Strength", ("one source",)),
        ("Squeezing", "no roll to resist", ("one source",)),
        ("Grand slam", "table 7", ()),
        ("Kill checks", "kill column", ()),
        ("At 0 Health", "green Endurance roll", ()),
        ("A lowered Endurance rank", "highest number", ()),
        ("Recovery", "10 turns after the last damage", ()),
        ("Healing", "each hour", ()),
        ("Running", "Endurance", ()),
        ("Leaping without a power", "Strength number in feet", ("one source",)),
        ("Loans", "rank number", ("one source",)),
        ("Starting numbers", "lowest number", ()),
    ],
)
def test_classic_states_each_of_its_rules_with_its_source(title, words, marks):
    rule = rules_of(CLASSIC)[title, False]
    assert words in rule.text
    assert (rule.source, rule.marks) == ("classic", marks)


def test_the_same_rule_is_the_books_where_a_book_gives_it():
    loans = rules_of(EDITIONS["case"])["Loans", False]
    assert (loans.source, loans.marks) == ("book", ())


def test_every_written_line_is_shown_by_some_edition():
    titles = [title for chapter in read_toml("rulings.toml").values() for title in chapter]
    titles += [title for chapter in read_toml("guide.toml").values() for title in chapter["rules"]]
    assert [t for t in titles if not any(applies(t, e) for e in EDITIONS.values())] == []


def test_every_table_that_a_chapter_names_is_in_some_edition():
    named = {name for chapter in read_toml("guide.toml").values() for name in chapter["tables"]}
    assert named <= {key for edition in EDITIONS.values() for key in tables(edition)}


@pytest.mark.parametrize("rule", HOUSE_RULES)
@pytest.mark.parametrize(("own", "lender"), [("core", "classic"), ("classic", "core")])
def test_a_house_rule_brings_its_text_and_is_marked(rule, own, lender):
    title = rule.replace("_", " ").capitalize()
    mixed = EDITIONS[own].borrowing(((rule, lender),))
    stated = [r for c in chapters(mixed).values() for r in c.rules if r.title == title]
    theirs = rules_of(EDITIONS[lender])[title, False]
    assert [(r.source, r.marks) for r in stated] == [(theirs.source, ("house rule",))]
    assert stated[0].text[-20:] == theirs.text[-20:]


def test_classics_tables_have_its_figures():
    charts = tables(CLASSIC)
    weights = dict(charts["weights"].rows)
    heavy = [weights[rank] for rank in ("Monstrous", "Shift X", "Shift Y", "Shift Z")]
    assert heavy == ["80 tons", "250 tons", "500 tons", "1,000 tons"]
    assert "|".join(map(" ".join, charts["initiative"].rows)) == (
        "0–10 +0|11–20 +1|21–30 +2|31–40 +3|41–50 +4|51–75 +5|76 and up +6"
    )
    assert charts["running"].rows[1] == ("Poor to Excellent", "2")
    assert charts["intensities"].rows[0] == ("3 or more below", "Automatic")
    assert ("Charge", "End") in [row[:2] for row in charts["results"].rows]
    assert "actions" not in charts


def test_the_editions_page_covers_every_field_in_which_editions_differ():
    differing = {
        field
        for field in Edition.__struct_fields__
        if any(getattr(edition, field) != getattr(CORE, field) for edition in EDITIONS.values())
    }
    stated = {field for stance in stances(CORE) for field in stance.fields}
    assert differing - stated == {"key", "name", "summary", "source", "one_source"}


def test_the_editions_page_marks_the_six_rules_with_one_source(client, db):
    page = client.get("/rules/editions/").text
    cards = re.findall(r"<h3>(.*?)</h3>(.*?)</article>", page, re.DOTALL)
    assert {rule for rule, card in cards if "one source" in card} == {
        "No talent; a similar one",
        "Stunt attempts",
        "Escaping a hold",
        "Damage in a full hold",
        "Leaping without a power",
        "Months of a loan",
    }


def test_two_editions_are_compared_only_where_they_differ():
    pairs = differences_between(EDITIONS["revised"], EDITIONS["case"])
    assert ("1 area a minute", "1.5 areas a minute") in [(a.text, b.text) for a, b in pairs]
    assert "Dodging" not in [was.rule for was, _ in pairs]


@pytest.mark.parametrize(
    ("key", "typed", "figure", "core", "classic"),
    [
        ("lift", {"weight": "78", "unit": "tons"}, "intensity", "Unearthly", "Monstrous"),
        ("pace", {"strength": "Poor", "endurance": "Remarkable"}, "speed", 1, 3),
        ("fall", {"stories": "60", "surface": "steel"}, "damage", 26, 46),
        ("purchase", {"resources": "Good", "price": "Feeble"}, "needed", "green", "automatic"),
        ("purchase", {"resources": "Typical", "price": "Good"}, "months", 4, 10),
        ("stunt", {"attempt": "4"}, "needed", "green", "yellow"),
        ("leap", {"strength": "30", "power": "0"}, "feet", 0, 30),
        ("leap", {"strength": "30", "power": "50"}, "feet", 50, 50),
    ],
)
def test_a_calculator_follows_the_edition(key, typed, figure, core, classic):
    answers = [CALCULATORS[key].work_out(typed, edition).answer for edition in (CORE, CLASSIC)]
    assert [answer.figures[figure] for answer in answers] == [core, classic]


@pytest.mark.parametrize(("edition", "turns"), [("core", 30), ("case", 20), ("classic", 30)])
def test_a_walk_of_three_areas(edition, turns):
    walk = CALCULATORS["pace"].work_out({"pace": "walk", "distance": "3"}, EDITIONS[edition])
    assert walk.answer.figures["turns"] == turns


def test_three_ranks_below_is_automatic_on_the_table_and_in_the_api(client, db):
    query = {"rank": "Remarkable", "intensity": "Typical", "roll": 1, "edition": "classic"}
    assert client.get("/api/v1/rules/resolve/", query).json()["needed"] == "automatic"
    assert "automatic, 100%" in words_of(client.get("/rules/table/", query))
    lifted = client.get("/api/v1/rules/lift/", {"pounds": 160_000, "edition": "classic"})
    assert lifted.json() == {"intensity": "Monstrous"}


def test_the_api_takes_house_rules_and_refuses_an_unknown_one(client, db):
    url = "/api/v1/rules/search/"
    best = client.get(url, {"q": "dodging", "dodging_from": "classic"}).json()["results"][0]
    assert (best["source"], best["marks"]) == ("classic", ["house rule"])
    refusal = client.get(url, {"q": "dodging", "dodging_from": "basic"})
    assert (refusal.status_code, list(refusal.json())) == (400, ["dodging_from"])


@pytest.mark.parametrize("query", ["", "?edition=core"])
def test_a_campaigns_reference_has_its_house_rules(judge, web, query):
    change_settings(seat=judge, options={"dodging_from": "classic", "classic_healing": True})

    def page(key):
        return words_of(
            web(judge).get(reverse("screen-page", args=[judge.campaign.pk, key]) + query)
        )

    assert "Choose it beforehand. One Agility (balance) roll" in page("attacks")
    assert "Fighting dodge" not in page("table")
    assert "returns each hour" in page("life")


def test_a_classic_sheet_fills_running_from_endurance(judge, api):
    change_settings(seat=judge, edition="classic")
    hero = make_character(judge, strength=2, endurance=30)
    answer = api(judge).get(reverse("api-character-calculator", args=[hero.pk, "pace"])).json()
    assert answer["working"][0] == "Running at Remarkable Endurance: 3 areas a turn."
