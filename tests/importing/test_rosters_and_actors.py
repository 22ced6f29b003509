import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.importing.reading import MAX_BYTES, UnreadableError
from tests.importing.documents import workbook
from tests.importing.sheets import (
    CODES,
    LABELS,
    NAMES,
    SCORES,
    VILLAIN,
    abilities,
    lines,
    names,
    one,
    ranks,
    read,
    scores,
    warns,
)

HEADER = "Name,F,A,S,E,R,I,P"
ROW = ",".join(CODES)
ROSTER = f"{HEADER},Res,Pop\nMoth,{ROW},Gd,-5\nTide,{lines('{n}', ',')},Ty,0\n"


@pytest.mark.parametrize(
    "saved",
    [
        ROSTER,
        ROSTER.replace(",", ";"),
        ROSTER.replace(",", "\t").encode("utf-16"),
        ROSTER.replace(",", " | "),
        ROSTER.replace(",", ", ").replace(HEADER, HEADER.lower()),
        "Villains, 1994\n,,,\n\n" + ROSTER.replace("\n", "\r\n,,,,,,,,,\r\n"),
        ROSTER.replace("-5", "(5)").replace(",20,", ",2.00E+01,") + "Total,40,60",
        ROSTER.replace("-5", "5-").replace("\nMoth", "\n,(rank),(rank),,,,,,,(-)\nMoth"),
        "sep=;\n" + ROSTER.replace(",", ";"),
        ROSTER.replace("Tide", f"{HEADER},Res,Pop\nTide"),
        "\n".join(map(",".join, zip(*(r.split(",") for r in ROSTER.split()), strict=True))),
        workbook([["Villains"], [], *(row.split(",") for row in ROSTER.split())]),
    ],
    ids=range(12),
)
def test_a_roster_reads_the_same_however_it_was_saved(saved):
    found = [(c["name"], scores(c), c["resources"], c["popularity"]) for c in read(saved)]
    assert found == [("Moth", SCORES, 10, -5), ("Tide", SCORES, 6, 0)]


def test_a_roster_written_by_a_script_is_read():
    moth, nameless = read(
        f",{HEADER},H,K,Identity,Powers,Talents,Size\n"
        f"""0,Moth,{ROW},130.0,150/40,Inés,"{{'Flight': 'Am', 'Luck': ''}}","['Guns']",small\n"""
        "1,,*,Aw,Ty,In,Gd,Gd,2024-06-30,,,,{},[],\n"
    )
    assert (moth["health"]["max"], moth["karma"], moth["civilian_name"]) == (130, 150, "Inés")
    assert (ranks(moth), names(moth["talents"])) == ({"Flight": 50, "Luck": None}, ["Guns"])
    assert moth["unread"] == ["Size: small"]
    assert (nameless["name"], scores(nameless)) == (None, [None, None, 6, 40, 10, 10, None])


def test_a_rank_and_its_number_may_have_a_column_each():
    text = f"Name,{lines('{L},{label}', ',')}\nMoth,{lines('{code},{n}', ',')}"
    assert scores(one(text.replace("Ex,20", "Ex,16"))) == [16, *SCORES[1:]]


def test_a_row_with_a_stray_comma_is_not_trusted():
    assert warns(one(f"{HEADER}\nMoth, Good,{ROW}"), "line 2 has more cells")


def test_a_workbook_may_hold_a_character_on_each_sheet():
    sheets = ([[name], *zip(LABELS, NAMES, SCORES, strict=True)] for name in ("Moth", "Tide"))
    found = read(workbook(*sheets))
    assert [(c["name"], scores(c)) for c in found] == [("Moth", SCORES), ("Tide", SCORES)]


@pytest.mark.parametrize("key", ["system", "data"])
def test_an_actor_with_attributes_is_read(key):
    armor = {
        "rank": "Good",
        "value": 10,
        "isBodyArmor": True,
        "armorPhysical": 20,
        "armorEnergy": 6,
    }
    system = {
        "abilities": abilities(lambda rank, n: {"value": n, "rank": rank}),
        "attributes": {
            "health": {"value": 50, "max": 96},
            "karma": {"value": 70, "max": 24},
            "resources": {"value": 10},
            "popularity": {"hero": {"value": 20, "isNegative": True}, "secretId": {"value": 6}},
        },
    }
    items = [{"name": "Chitin", "type": "power", key: armor}, {"name": "Guns", "type": "talent"}]
    moth = one(json.dumps({"name": "Moth", "type": "hero", key: system, "items": items}))
    assert (scores(moth), moth["health"]["max"], moth["karma"]) == (SCORES, 96, 70)
    assert (moth["resources"], moth["popularity"], moth["secondaries"]) == (10, -20, {"sec": 6})
    assert (ranks(moth), moth["powers"][0]["mechanics"][1]["amount"]) == ({"Chitin": 20}, 6)


def test_an_actor_whose_numbers_are_zero_takes_the_standard_ones():
    system = {
        "abilities": abilities(lambda rank, n: {"number": 0, "rank": rank.lower()}),
        "resources": {"rank": "cl1000", "number": 0},
        "popularity": {"value": 5, "secret": 0},
    }
    field = {"rank": "shiftx", "number": 0, "forceField": True}
    items = [{"name": "Halo", "type": "power", "system": field}, {"name": "Axe", "type": "weapon"}]
    moth = one(json.dumps({"name": "Moth", "system": system, "items": items}))
    assert (scores(moth), moth["resources"], ranks(moth)) == (SCORES, 1000, {"Halo": 150})
    (field,) = moth["powers"][0]["mechanics"][0]["state"]["gives"]
    assert (field["layer"], names(moth["gear"])) == ("field", ["Axe"])


def test_an_actor_with_forms_keeps_them_and_the_judges_notes():
    labels = [label.replace("Reason", "Reasoning") for label in LABELS]
    usual = abilities(lambda rank, n: {"value": n, "rank": rank.lower()}, labels)
    giant = usual | {"strength": {"value": 150, "rank": "shift_x"}}
    system = {
        "forms": [
            {"id": "g", "name": "Giant", "attributes": giant},
            {"id": "u", "attributes": usual},
        ],
        "currentFormId": "u",
        "powers": [{"name": "Flight", "rank": "amazing", "value": 50}],
        "gmNotes": "<p>A double agent.</p>",
    }
    moth = one(json.dumps({"name": "Moth", "system": system}))
    assert (scores(moth), moth["forms"][0]["abilities"]) == (SCORES, {"strength": 150})
    assert (ranks(moth), moth["judge_notes"]) == ({"Flight": 50}, "A double agent.")


def swollen_workbook():
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 26 * 2**20)
    return file.getvalue()


REFUSALS = {
    "5 MB at most": lambda: b"x" * (MAX_BYTES + 1),
    "5,000 characters at most.*line 5002": lambda: HEADER + f"\nMoth,{ROW}" * 5001,
    "unpacks to more than 25 MB": swollen_workbook,
    "damaged": lambda: workbook([["F"]])[:900],
    "nested more than 40": lambda: "[" * 100_000,
    "line 2: ": lambda: '{"name": "Moth",\n"abilities": oops}',
    "line 3 and never closes": lambda: ROSTER.replace("Tide", '"Tide'),
    "newer uhweb, in version 2": lambda: '{"format": "uhweb-characters", "version": 2}',
    "in version 3": lambda: f"{HEADER},uhweb version\nMoth,{ROW},3",
    "in version 4": lambda: f"{VILLAIN}\n(uhweb stat block, version 4)",
    "game system": lambda: '{"name": "Elf", "system": {"abilities": {"str": {"value": 9}}}}',
    "PDF": lambda: b"%PDF-1.7",
    "not text": lambda: b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
    "No character": lambda: "I am in a good mood.\nA poor excuse.",
}


@pytest.mark.parametrize("reason", REFUSALS)
def test_a_refusal_names_its_cause(reason):
    with pytest.raises(UnreadableError, match=reason):
        read(REFUSALS[reason]())


WORDS = [*VILLAIN.split(), *LABELS, *NAMES, *"FASERIP\n\n\n\t,;|/()-\"'{}[]#*", "HK-", "(off)"]
WHOLE = [VILLAIN, ROSTER, lines("{code}"), "F A S E R I P\n", "Name: X\n", "uhweb version"]
WHOLE += ["\n(uhweb stat block, version 1)\n", "\nPowers:\n- ", "\nForms:\n- ", '{"number":']
KEYS = "name abilities fighting system forms items powers type rank number mechanics attributes"
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from([*NAMES, "power"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(KEYS.split()), inner),
    max_leaves=12,
)
SOUP = st.lists(st.sampled_from(WORDS) | st.sampled_from(WHOLE) | st.text(max_size=3), max_size=40)


@settings(max_examples=300)
@given(
    st.text()
    | st.binary()
    | SOUP.map(" ".join)
    | SOUP.map("".join)
    | JSON.map(lambda value: json.dumps({"abilities": {}, "powers": value, "forms": value}))
    | JSON.map(
        lambda value: json.dumps({"system": {"abilities": {"fighting": value}}, "items": value})
    )
)
def test_anything_at_all_gets_a_result_or_a_clean_refusal(source):
    try:
        found = read(source)
    except UnreadableError:
        return
    for character in found:
        assert all(score is None or score >= 0 for score in scores(character))
        assert None not in scores(character) or warns(character, "Still needed")
