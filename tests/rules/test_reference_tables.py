"""Every row of the core book's twelve tables, as the reference shows it."""

import pytest

from rules.editions import CORE, EDITIONS
from rules.reference.differences import DIFFERENCES
from rules.reference.guide import chapters
from rules.reference.search import search
from rules.reference.tables import tables
from rules.reference.universal import ROWS, rolls_text

TABLES = {table.number: table for table in tables(CORE).values()}


def column(number, index):
    return "|".join(row[index] for row in TABLES[number].rows)


@pytest.mark.parametrize(
    ("number", "index", "figures"),
    [
        (1, 2, "—|—|—|0|2|4|6|10|20|30|40|50|75|100|150|200|500|1000|3000|5000|—"),
        (
            1,
            3,
            "—|—|—|0|1–2|3–4|5–7|8–15|16–25|26–35|36–45|46–62|63–87|88–125|126–175|176–350|"
            "351–999|1000–2999|3000–4999|5000+|—",
        ),
        (
            2,
            1,
            "50 lb|100 lb|200 lb|400 lb|800 lb|1 ton|10 tons|50 tons|75 tons|100 tons|150 tons|"
            "200 tons|500 tons|1,000 tons|3,000 tons|5,000 tons",
        ),
        (
            3,
            1,
            "touch|touch|1 area|2 areas|4 areas|6 areas|8 areas|10 areas|20 areas|40 areas|"
            "60 areas|80 areas|160 areas|320 areas|4,000 areas|400,000 areas|40,000,000 areas|"
            "unlimited",
        ),
        (4, 1, "+3 CS|+2 CS|+1 CS|−1 CS|−2 CS|−3 CS"),
        (6, 0, "Feeble|Poor|Typical to Excellent|Remarkable and up"),
        (6, 1, "0.5|1|2|3"),
        (7, 1, "15|30|45|60|75|90|105|120|135|150|180|210|240|480|750|1500"),
        (7, 2, "1|2|3|4|5|6|7|8|9|10|12|14|16|32|50|100"),
        (8, 1, "3|6|10|20"),
        (
            9,
            1,
            "30|60|90|120|150|225|300|375|450|600|750|1500|3750|25000|light speed|"
            "faster than light",
        ),
        (9, 2, "2|4|6|8|10|15|20|25|30|40|50|100|210|1667|—|—"),
        (
            10,
            1,
            "2.5 miles|25 miles|250 miles|2,500 miles|25,000 miles|250,000 miles|"
            "2.5 million miles|25 million miles|250 million miles|2.5 billion miles|"
            "25 billion miles|250 billion miles|2.5 trillion miles|1 light year|10 light years|"
            "100 light years",
        ),
        (11, 1, "−1|+0|+0|+1|+2|+3|+4|+5|+6|+7|+8|+9|+10|+15|+20|+25"),
        (
            12,
            0,
            "Feeble to Excellent|Remarkable to Incredible|Amazing to Monstrous|"
            "Unearthly to Shift X|Shift Y and up",
        ),
        (12, 1, "1|2|3|4|5"),
    ],
)
def test_a_table_has_the_books_figures(number, index, figures):
    assert column(number, index) == figures


def test_each_material_strength_has_its_materials():
    examples = ["glass", "ice", "wood", "asphalt", "iron", "stone", "volcanic", "granite"]
    for (_, listed), example in zip(TABLES[5].rows, [*examples, "diamond", "iridium"], strict=True):
        assert example in listed.lower()
    assert column(5, 0).startswith("Feeble|Poor|Typical|Good|Excellent|Remarkable|Incredible")


def test_tables_follow_the_edition():
    case = tables(EDITIONS["case"])
    assert [speed for _, speed in case["running"].rows] == ["0.5", "1", "1.5", "2", "3"]
    assert case["ranks"].rows[0][0] == "Shift 0"
    assert ("Shift X", "Sh X", "150", "126–175", "Cosmic") in case["ranks"].rows


def test_advancement_shows_the_rates_and_the_cost_of_a_new_rank():
    rows = [(rate.split()[0], more) for _, rate, more in tables(CORE)["advancement"].rows]
    assert rows == [("10", "400"), ("20", "500"), ("10", "200"), ("10", "—")]


def test_the_universal_tables_rows_cover_each_roll_once():
    assert [roll for row in ROWS for roll in row] == list(range(1, 101))
    assert "41–45" in map(rolls_text, ROWS)


def test_every_listed_difference_is_one():
    assert ("A roll is called", "FEAT", "FEAT", "ACTION", "FEAT") in DIFFERENCES.rows
    assert all(len(set(row[1:])) > 1 for row in DIFFERENCES.rows)


def test_the_rules_speak_in_the_editions_terms():
    def text(edition):
        return " ".join(rule.text for rule in chapters(EDITIONS[edition])["rolls"].rules)

    assert "1 red, 2 yellow, 7 green" in text("core")
    assert "1 red, 4 yellow, 5 green" in text("case")


@pytest.mark.parametrize(
    ("words", "kind", "title"),
    [
        ("table 9", "table", "Table 9: Flight speeds"),
        ("grand slam", "rule", "Grand slam"),
        ("how do I fall", "calculator", "Falling"),
        ("body armour", "rule", "Body armor"),
        ("Martial Arts B", "entry", "Martial Arts B"),
        ("titanium", "table", "Table 5: Material strengths"),
        ("drowning", "rule", "Drowning"),
        ("editions", "table", "Differences between editions"),
        ("universal", "page", "Universal Table"),
    ],
)
def test_search_puts_the_likeliest_thing_first(words, kind, title):
    best = search(words, CORE)[0]
    assert (best.kind, best.title) == (kind, title)


@pytest.mark.parametrize("words", ["", " ?! ", "xyzzy"])
def test_search_finds_nothing_for_nothing(words):
    assert search(words, CORE) == []


def test_the_karma_chapter_has_the_awards():
    crimes, deeds = (tables(CORE)[key] for key in chapters(CORE)["karma"].tables[:2])
    assert ("Global conspiracy", "+50", "+25", "−100", "−25") in crimes.rows
    assert ("Defeated in public", "−40") in deeds.rows
    assert (len(crimes.rows), len(deeds.rows)) == (10, 11)
    assert search("arrest", CORE)[0].title == crimes.caption
