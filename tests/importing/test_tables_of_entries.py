"""Tables of powers and gear are read by their headers, a row to an entry."""

import pytest

from characters.importing.files import read_file
from tests.importing.documents import ods, pdf, word
from tests.importing.played import Played, played
from tests.importing.sheets import ABILITIES, CODES, LABELS, NAMES, SCORES, one, ranks, read, scores

TOP = f"Brine\n{ABILITIES}\nPowers"
POWERS = [
    ["Power", "Rank", "Notes"],
    ["Body Armor", "Good", "protection vs. physical and energy attacks."],
    ["Slag Toss", "Remarkable", "He flings metal for Remarkable energy damage, 5 areas."],
    ["Gloomweave", "Excellent", "A strange effect."],
]
WEAPONS = [["Weapon", "Damage", "Range"], ["Rifle", "25", "4"], ["Zap Gun", "Good", "3 areas"]]


def typed(between, edge=""):
    def save(rows):
        cells = ([f'"{c}"' if between in c and between == "," else c for c in row] for row in rows)
        table = "\n".join(edge + between.join(row) + edge for row in cells)
        return f"{TOP}\n{table}\nTalents: Guns".encode()

    return save


FORMATS = {
    "tabs": typed("\t"),
    "commas": typed(","),
    "markdown": typed(" | ", "|"),
    "spaces": typed("   "),
    "pdf": lambda rows: pdf(typed(" ")(rows).decode()),
    "word": lambda rows: word(TOP, rows, "Talents: Guns"),
    "ods": lambda rows: ods([*([line] for line in TOP.split("\n")), *rows, ["Talents", "Guns"]]),
}


def in_play(data):
    (reading,) = read_file(data).readings
    return Played(reading)


@pytest.mark.parametrize("kind", FORMATS)
def test_each_row_is_one_power_whether_or_not_its_name_is_known(kind):
    brine = in_play(FORMATS[kind](POWERS))
    assert brine.ranks == {"Body Armor": 10, "Slag Toss": 30, "Gloomweave": 20}
    assert (brine.attacks, brine.stops("blunt", "energy")) == (
        {"Slag Toss": ("En", 30, 5)},
        [10, 10],
    )
    assert (brine.reading.unread, len(brine.reading.items["talents"])) == ([], 1)


@pytest.mark.parametrize("kind", FORMATS)
def test_bare_numbers_mean_what_their_columns_say(kind):
    brine = in_play(FORMATS[kind](WEAPONS))
    assert {name: attack[1:] for name, attack in brine.attacks.items()} == {
        "Rifle": (25, 4),
        "Zap Gun": (10, 3),
    }
    assert brine.ranks == {}


def test_columns_come_in_any_order_and_unknown_ones_are_kept():
    table = "Name\tPrice\tRange\tType\tDamage\nThorn\t$40\t2\tEdged\t15"
    moth = played(table, "Equipment:")
    assert moth.attacks == {"Thorn": ("ET", 15, 2)}
    assert "Price: $40" in moth.reading.items["gear"][0]["note"]


def test_a_pdfs_cells_wrap():
    moth = played(
        "Power Rank Number Notes\nZorp Good 10\nInflicts Good edged damage\nby touch.\n"
        "Resistance to\nCold\nAmazing 50 Never shivers.\nImmortality - - Cannot die.\n"
        "Gloom\nWeave\nPoor 4 Stops energy\nattacks.\nQuibble\nFlight Good 10"
    )
    assert (
        ", ".join(moth.ranks)
        == "Zorp, Resistance to Cold, Immortality, Gloom Weave, Quibble, Flight"
    )
    assert (moth.ranks["Resistance to Cold"], moth.attacks["Zorp"][1]) == (50, 10)


def test_a_cell_in_word_may_hold_paragraphs():
    rows = [POWERS[0], ["Slag\nToss", "Good", "Hot.\nInflicts Good energy damage."], POWERS[3]]
    assert in_play(word(TOP, rows)).ranks == {"Slag Toss": 10, "Gloomweave": 20}


@pytest.mark.parametrize("between", ["\t", " "])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_table_ends_where_the_next_character_begins(between, gap):
    block = f"{TOP}\nPower{between}Rank\nZorp{between}Good"
    found = read(block + gap + block.replace("Brine", "Tide").replace("Zorp", "Quibble"))
    assert [(c["name"], ranks(c)) for c in found] == [
        ("Brine", {"Zorp": 10}),
        ("Tide", {"Quibble": 10}),
    ]


def test_powers_may_stand_beside_the_abilities():
    rows = [[*row] for row in zip(LABELS, NAMES, SCORES, strict=True)]
    rows[0] += ["", "Flight", "Remarkable"]
    rows[1] += ["", "Zorp", "Good"]
    header = ["Ability", "Rank", "Number", "", "Power", "Rank"]
    finch = one(ods([["Name", "Finch"], header, *rows, ["Health", 96]]))
    assert (scores(finch), ranks(finch)) == (SCORES, {"Flight": 30, "Zorp": 10})
    assert finch["unread"] == []


def test_a_rosters_weapon_takes_the_figures_beside_it():
    rows = [
        ["Name", *"FASERIP", "Weapon", "Damage", "Range", "Notes"],
        ["Ash", *CODES, "Rifle", 25, 4, "Owes money."],
        ["Birch", *CODES, "Rifle; Pistol", "25; 8", "4; 2"],
        ["Cedar", *CODES, "Rifle; Pistol", 25],
    ]
    ash, birch, cedar = map(Played, read_file(ods(rows)).readings)
    assert ash.attacks == {"Rifle": ("Sh", 25, 4)}
    assert ash.reading.facts["private_notes"] == "Owes money."
    assert [attack[1:] for attack in birch.attacks.values()] == [(25, 4), (8, 2)]
    assert (cedar.warns("Nothing shows which"), cedar.reading.unread) == (True, ["Damage: 25"])


def test_spaced_columns_tell_a_number_in_a_name_from_a_figure():
    table = "Weapon Range Damage Type Shots\nPistol 3 15 Shooting 6\nMark 2 Zapper 4 30 Energy 10"
    assert played(table, "Equipment").attacks == {
        "Pistol": ("Sh", 15, 3),
        "Mark 2 Zapper": ("En", 30, 4),
    }


@pytest.mark.parametrize("between", ["\t", " "])
@pytest.mark.parametrize("aside", ["Limitation: only at night", "Stunts: a loop"])
def test_a_remark_between_rows_does_not_end_the_table(between, aside):
    rows = [between.join(row) for row in POWERS]
    moth = played("\n".join([*rows[:2], aside, *rows[2:]]))
    assert moth.ranks == {"Body Armor": 10, "Slag Toss": 30, "Gloomweave": 20}
    assert moth.reading.items["powers"][0]["note"].endswith(aside)
