"""Sheets whose headings, names and columns are not where they usually are."""

import pytest

from characters.importing import reading
from characters.importing.formats import layouts
from characters.importing.reading import UnreadableError
from tests.importing.sheets import ABILITIES, SCORES, lines, names, one, ranks, read, scores, warns

HEADER, ROW = "Name,F,A,S,E,R,I,P", "Moth," + lines("{code}", ",")


def test_powers_need_no_heading():
    text = "Flight: Remarkable\nBody Armor Good [10]\nHorn: Ex blunt\nAlignment: Good\nLuck is all."
    first, second = read(f"Moth\n{ABILITIES}\n\n{text}\n\nWren\n{ABILITIES}\nClaws Gd")
    assert (ranks(first), ranks(second)) == (
        {"Flight": 30, "Body Armor": 10, "Horn": 20},
        {"Claws": 10},
    )
    assert first["unread"] == ["Alignment: Good", "Luck is all."]


def test_a_line_under_another_heading_is_no_power():
    assert one(f"Moth\n{ABILITIES}\nPersonality:\nEmpathy: Poor")["powers"] == []


@pytest.mark.parametrize("heading", ["Limitations / Enhancements:", "Weaknesses/Limitations"])
def test_limitations_are_not_powers(heading):
    text = f"Known Powers:\n\n{heading}\n\nStage Fright: crowds shake her, at Good (10) intensity."
    moth = one(f"Moth\n{ABILITIES}\n{text}")
    assert (moth["powers"], names(moth["weaknesses"])) == ([], ["Stage Fright"])


@pytest.mark.parametrize(
    ("header", "name"),
    [
        ("Harbor People\n\nReal Name: Inés Roca\nAlias: Glass Moth", "Glass Moth"),
        ("Real Name: Inés Roca\nAlias: Glass Moth", "Glass Moth"),
        ("Glass Moth\nReal Name: Inés Roca\nAlias: The Optician", "Glass Moth"),
        ("Name Glass Moth\n\nAge 31\n", "Glass Moth"),
    ],
)
def test_a_name_may_be_an_alias_or_lack_its_colon(header, name):
    assert one(f"{header}\n{ABILITIES}")["name"] == name


def test_a_sentence_that_names_the_abilities_is_no_header():
    sentence = "In order: Fighting; Agility; Strength; Endurance; Reason; Intuition; and Psyche."
    assert scores(one(f"Name: Moth\n{sentence}\n\n" + lines("{L} – 55 – {name} ({n})"))) == SCORES


@pytest.mark.parametrize(
    "text", [lines("{L} {name} (Good)"), f"{HEADER}\nMoth," + lines("{code} (Gd)", ",")]
)
def test_a_column_of_ranks_in_brackets_is_a_second_form(text):
    moth = one(text)
    changed = dict.fromkeys(("fighting", "agility", "strength", "endurance", "psyche"), 10)
    assert (scores(moth), moth["forms"][0]["abilities"]) == (SCORES, changed)
    assert not warns(moth, "left out")


@pytest.mark.parametrize(
    "table",
    [
        "| Name | F A S E R I P | Health |\n|---|---|---|\n| Moth | {} | 96 |",
        "| Name | FASERIP | Health |\n|---|---|---|\n| Moth | {} | 96 |\n\nTalents: Law",
        'Name,FASERIP,Health\nMoth,"{}",96',
    ],
)
def test_one_cell_may_hold_all_seven(table):
    moth = one(table.format(lines("{code} {n}", ", ")))
    assert (moth["name"], scores(moth), moth["health"]["max"]) == ("Moth", SCORES, 96)


def test_totals_may_stand_beside_the_first_ability():
    rows = lines("{label} 50 Poor 3 {name} {n}").replace("\n", " 100 30\n", 1)
    moth = one(f"Name: Moth\nRoll Was Number Is Number Health Karma\n{rows}")
    assert (scores(moth), moth["health"]["max"], moth["karma"]) == (SCORES, 100, 30)


def test_an_apostrophe_does_not_spoil_a_cell_of_powers():
    cell = "{'Dust': 'the moth’s wings shed it', 'Body Armor': 'Ex', 'Flight': 'Rm'}"
    moth = one(f'{HEADER},Powers\n{ROW},"{cell}"')
    assert ranks(moth) == {"Dust": None, "Body Armor": 20, "Flight": 30}


def test_a_cell_of_powers_may_nest_them_or_only_tick_them():
    cell = "{'Flight': 1, 'Suit': {'Body Armor': 'Ex'}, 'Claws': {'rank': 'Rm'}}"
    moth = one(f'{HEADER},Powers\n{ROW},"{cell}"')
    assert ranks(moth) == {"Flight": None, "Suit": None, "Body Armor": 20, "Claws": 30}


def test_none_is_not_an_entry():
    moth = one(f"{HEADER},Talents,Contacts,Powers\n{ROW},{{'None': 1}},['None'],None known")
    assert moth["talents"] == moth["contacts"] == moth["powers"] == []


def test_a_power_may_have_a_column_of_its_own():
    moth = one(f"{HEADER},Armor,Power 1,Rank 1,Speed\n{ROW},Gd,Flight,Rm,")
    assert (ranks(moth), moth["unread"]) == ({"Armor": 10, "Flight": 30}, [])


@pytest.mark.parametrize("line", ["a", "a: b"])
def test_a_line_that_recurs_is_worked_out_once(line, monkeypatch):
    asked, pairs_at = [], layouts.pairs_at
    monkeypatch.setattr(layouts, "pairs_at", lambda *given: asked.append(given) or pairs_at(*given))
    with pytest.raises(UnreadableError, match="No character"):
        read(f"{line}\n" * 1000)
    assert asked.count((line,)) == 1


def test_entries_past_what_a_sheet_holds_are_kept_as_text():
    moth = one(f"Moth\n{ABILITIES}\nPowers:\n" + "Flight: Gd\n" * 500)
    assert (len(moth["powers"]), len(moth["unread"])) == (200, 299)


def test_too_many_entries_are_refused(monkeypatch):
    monkeypatch.setattr(reading, "MAX_ENTRIES", 3)
    with pytest.raises(UnreadableError, match="Split this one before line 11"):
        read(f"Moth\n{ABILITIES}\nTalents: Law, Guns\n\n" * 3)


def test_a_flood_of_unknown_lines_is_kept_whole_and_the_next_character_is_read():
    flood = [f"key{number}: b" for number in range(3000)]
    moth, tide = read("\n".join(["Moth", ABILITIES, *flood, "", "Tide", ABILITIES]))
    assert (moth["unread"], tide["name"], scores(tide)) == (flood, "Tide", SCORES)
