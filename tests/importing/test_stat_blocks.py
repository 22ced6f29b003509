import pytest

from characters.importing.reading import UnreadableError
from tests.importing.sheets import (
    ABILITIES,
    OTHER_CODES,
    SCORES,
    VILLAIN,
    lines,
    names,
    one,
    ranks,
    read,
    scores,
    warns,
)

LAYOUTS = [
    *map(
        lines,
        (
            "{label}: {name}({n})",
            "{label}:{name} ({n})",
            "{label} {name}({n})",
            "{label} {name}",
            "{label} - {n}",
            "{label}......{name} [{n}]",
            "{L}) {code}{n}",
            "{L} {code} ({n})",
            "{L} {code}",
            "{L}={n}/{code}",
            "_{L}_: {code}",
            "**{label}:** {name} ({n})",
            "[b]{label}[/b]: {code}-{n}",
            "- {label}: {code}",
            "{L}  {n}  {code}",
            "{label},{code},{n}",
            "{label};{n}",
            "| {label} | {name} | {n} |",
            "{book} {code} ({n})",
            "{label}\n{name} ({n})",
            "{label}:\n{name}\n{n}",
            "{L}: {code} ({n})\n",
        ),
    ),
    lines("{L}: {n} ({long})", " "),
    lines("{L} {code}", ", "),
    lines("{L}{n}", " "),
    "F A S E R I P\n" + " ".join(OTHER_CODES),
    "F A S E R I P\n" + lines("{code} {n}", "  "),
    "F A S E R I P\n" + lines("{n}", " "),
    "F A S E R I P\n" + lines("{code}", " ") + "\n" + lines("{n}", " "),
    "FASERIP: " + lines("{code}", "/"),
    lines("{label}", "\t") + "\n" + lines("{name} ({n})", "\t"),
    f"| {lines('{L}', ' | ')} |\n{'|---' * 7}|\n| {lines('{code}', ' | ')} |",
    lines("{label}") + "\n" + lines("{name} ({n})"),
    "Fighting Ex Reason Gd\nAgility Rm Intuition Gd\nStrength Ty Psyche Pr\nEndurance In",
]
TOTALS = "Health: 96\nKarma: 24\nResources: Ty\nPopularity: 0"


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_is_read_without_a_doubt_in_any_case(layout, case):
    moth = one(case(f"Glass Moth\n{layout}\n{TOTALS}\nPowers:\nFlight: Am\nTalents: Guns"))
    assert (moth["name"].title(), scores(moth), moth["warnings"]) == ("Glass Moth", SCORES, [])
    assert (ranks(moth), names(moth["talents"])) == ({"Flight": 50}, ["Guns"])


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n-----\n"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_many_blocks_keep_their_own_names_and_powers(layout, gap):
    cast = {"Glass Moth": "Flight", "Iron Suit": "Claws", "The Tide": "Growth"}
    blocks = (f"{name}\n{layout}\nPowers:\n{power}: Gd" for name, power in cast.items())
    found = read(gap.join(blocks))
    assert {c["name"]: names(c["powers"]) for c in found} == {n: [p] for n, p in cast.items()}
    assert [scores(c) for c in found] == [SCORES] * 3


def test_one_line_blocks_follow_their_names():
    row = lines("{L} {code}", " ")
    found = read(f"Thug: {row}. Powers: Claws Gd; Talents: Guns\nGuard: {row}\nCop - {row}")
    assert names(found) == ["Thug", "Guard", "Cop"]
    assert (ranks(found[0]), names(found[0]["talents"])) == ({"Claws": 10}, ["Guns"])


def test_totals_at_the_right_of_a_grid_are_read():
    grid = lines("{L}  {n}  {code}").split("\n")
    for at, total in enumerate(["Health = 96", "Karma = 24", "Res: Gd", "Pop = -5"]):
        grid[at] += f"    {total}"
    moth = one("Moth\n" + "\n".join(grid))
    assert (scores(moth), moth["resources"], moth["popularity"]) == (SCORES, 10, -5)
    assert moth["warnings"] == []


@pytest.mark.parametrize("glued", ["beams from her hands. She gains +1CS", "Amazing (50) damage"])
def test_a_second_column_changes_no_rank_and_is_kept(glued):
    moth = one("Moth\n" + ABILITIES.replace("(30)", f"(30) {glued}"))
    assert scores(moth) == SCORES
    assert warns(moth, "second column")
    assert glued in moth["private_notes"]


def test_a_paper_sheet_gives_its_current_rank():
    moth = one(ABILITIES.replace("S: Ty (6)", "Strength 8 Poor 3 Typical 6"))
    assert scores(moth) == SCORES
    assert warns(moth, "current rank")


@pytest.mark.parametrize("pattern", ["{code} {n}", "RV {n}"])
def test_an_unlabeled_column_is_assumed_to_be_in_order(pattern):
    moth = one(f"Moth\n{lines(pattern)}\nGd 10\n5")
    assert (scores(moth), moth["resources"], moth["popularity"]) == (SCORES, 10, 5)
    assert warns(moth, "no labels")
    assert scores(one(lines(pattern))) == SCORES


def test_the_rulebooks_halves_and_prefixes_are_read():
    text = ABILITIES.replace("F: Ex (20)", "Ftg (off) Rm (30)\nFtg (def) Gd (10)")
    moth = one(text.replace("S: ", "Str HK-") + "\nPowers:\nFlight: Hypex-Ex (20)\nClaws HE-Gd")
    assert (scores(moth), moth["secondaries"]) == (SCORES, {"off": 30, "def": 10})
    assert moth["hyperkinetic"] == {"strength": ""}
    assert [p["conditional"] for p in moth["powers"]] == ["hyperexhaustive"] * 2


@pytest.mark.parametrize(("off", "defense", "fighting"), [(30, 20, 20), (40, 10, 20), (50, 10, 30)])
def test_an_ability_given_only_as_halves_lies_between_them(off, defense, fighting):
    moth = one(ABILITIES.replace("F: Ex (20)", f"Ftg (off) {off}\nFtg (def) {defense}"))
    assert moth["abilities"]["fighting"] == fighting
    assert warns(moth, "two halves")


@pytest.mark.parametrize(
    ("written", "score"),
    [
        *{"Fb": 2, "Amz": 50, "Shift-X": 150, "Sh-X (150)": 150, "Sh0": 0, "CL1000": 1000}.items(),
        *{"Cl 1k": 1000, "C-3000": 3000, "Class 1,000": 1000, "EXCELENT": 20, "Ex 16": 16}.items(),
        *{"Excellent 21": 21, "???": None, "Varies": None, "2O": None, "-20": None}.items(),
        *{"41 (Good)": None, "GD 6": None, "Ex Gd Rm": None, "9999999999": None}.items(),
    ],
)
def test_a_rank_is_read_or_asked_for_but_never_invented(written, score):
    moth = one(ABILITIES.replace("S: Ty (6)", f"Strength: {written}"))
    assert scores(moth) == [20, 30, score, 40, 10, 10, 4]
    assert warns(moth, "Still needed: Name, Strength") == (score is None)


@pytest.mark.parametrize(("health", "strength"), [(96, 6), (100, 10)])
def test_the_sum_settles_a_rank_that_disagrees_with_its_number(health, strength):
    moth = one(ABILITIES.replace("Ty (6)", "GD 6") + f"\nHealth: {health}")
    assert moth["abilities"]["strength"] == strength
    assert warns(moth, "Good but also as 6")


def test_a_printed_health_and_karma_are_kept_with_the_difference():
    moth = one(f"{ABILITIES}\nHealth: Shift X (150)\nKarma: 150*")
    assert (moth["health"]["max"], moth["karma"]) == (150, 150)
    assert warns(moth, "add up to 96 (+54)")
    assert warns(moth, "add up to 24 (+126)")


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        *((f"Karma: {text}", "karma", 0) for text in ("None", "-", "0")),
        ("Popularity: −20", "popularity", -20),
        ("Popularity -20", "popularity", -20),
        ("Popularity: +10", "popularity", 10),
        ("Popularity: 30/6", "secondaries", {"sec": 6}),
        ("Popularity: Shift 0 (-20)", "popularity", -20),
        ("Popularity: Good", "popularity", 10),
        ("Popularity: 5 (20 in her home town)", "popularity", 5),
        ("Popularity: 5 in Lisbon", "popularity", 5),
        ("Res: Pr (Ex)", "resources", 4),
        ("Resources: None", "resources", 0),
        ("Resources: Backed by the navy", "resources", None),
    ],
)
def test_karma_popularity_and_resources_are_read_as_people_write_them(line, field, value):
    assert one(f"{ABILITIES}\n{line}")[field] == value


def test_a_slash_makes_a_second_form_and_never_a_split():
    moth = one(ABILITIES.replace("Rm (30)", "RM 30/IN 40") + "\nHealth 96/106")
    assert (scores(moth), moth["secondaries"], moth["health"]["max"]) == (SCORES, {}, 96)
    assert moth["forms"][0]["abilities"] == {"agility": 40}


@pytest.mark.parametrize(
    "lead",
    [
        "Alter Ego: She becomes a wolf, with these abilities:\n",
        "Wolf Form\n",
        "\nWolf form:\n",
        "Animal Transformation: Rm\n",
        "Growth: Am. At full height she has ",
    ],
)
def test_a_form_inside_a_power_does_not_overwrite_the_first(lead):
    wolf = lines("{L} Am", " " if lead.endswith(" ") else "\n")
    moth = one(f"Moth\n{ABILITIES}\nPowers:\n{lead}{wolf}\nHealth: 200\nClaws: Gd\nTalents: Law")
    assert (scores(moth), moth["health"]["max"], ranks(moth)["Claws"]) == (SCORES, 96, 10)
    assert moth["forms"][0]["abilities"]["strength"] == 50
    assert warns(moth, "another form")


@pytest.mark.parametrize(
    "header",
    [
        "The Big Hero Database\nwww.example.org\n\nGlass Moth\n",
        "Glass Moth\nThe woman who drinks light\n\n",
        'Glass Moth\n\n"You will not see me coming."\n\n',
        "Tuesday Night\nName: Glass Moth\n",
        "# Glass Moth\n\n## Abilities\n",
        "Glass Moth\nReal Name: Inés Roca\nOccupation: Optician\n\nStatistics\n",
    ],
)
def test_the_name_is_found_among_banners_and_taglines(header):
    block = f"{header}{ABILITIES}\nPowers:\nFlight: Gd\nGLASS MOTH\nClaws: Gd\n\n"
    assert [(c["name"], names(c["powers"])) for c in read(block * 2)] == [
        ("Glass Moth", ["Flight", "Claws"])
    ] * 2


def test_a_missing_name_or_ability_is_asked_for():
    moth = one(ABILITIES.replace("I: Gd (10)\n", "") + "\nI am the night.\nA good woman once.")
    assert (moth["name"], scores(moth)) == (None, [20, 30, 6, 40, 10, None, 4])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "-Flight: Incredible\n* Claws (Ex)\n1. Growth 16",
            {"Flight": 40, "Claws": 20, "Growth": 16},
        ),
        ("Flight Rm (30), Claws Gd", {"Flight": 30, "Claws": 10}),
        ("Flight - Am", {"Flight": 50}),
        ("Remarkable Body Armor", {"Body Armor": 30}),
        ("Flight: She flies at\nAmazing speed when the moon is up.", {"Flight": 50}),
        ("Flight:\nShe flies with remarkable ability.", {"Flight": 30}),
        ("Flight: In the dark, I am good at it.", {"Flight": None}),
        ("Flight: 3 areas a turn", {"Flight": None}),
        ("Claws: Made of Unearthly material", {"Claws": None}),
        ("Moon Song: Good by day, and Amazing at night", {"Moon Song": None}),
        ("Flight: Gd\nPower Stunts:\n- Dive Bomb\nClaws: Ex", {"Flight": 10, "Claws": 20}),
        ("X-Ray Vision: Gd\nWall-Crawling Ex", {"X-Ray Vision": 10, "Wall-Crawling": 20}),
        ("Claws: Gd\nFlight. She has Amazing speed.", {"Claws": 10, "Flight": 50}),
        ("Resistance to Fire and Cold: Gd", {"Resistance to Fire": 10, "Resistance to Cold": 10}),
        ("None", {}),
    ],
)
def test_a_powers_rank_is_found_but_never_guessed(text, expected):
    assert ranks(one(f"{ABILITIES}\nPowers:\n{text}")) == expected


@pytest.mark.parametrize("text", ["Rm/Gd", "Remarkable vs. physical, Good vs. energy"])
def test_armor_may_differ_by_damage_class(text):
    (armor,) = one(f"{ABILITIES}\nPowers:\nBody Armor: {text}")["powers"]
    assert (armor["number"], armor["mechanics"][1]["amount"]) == (30, 10)
    assert armor["mechanics"][1]["against"] == ["energy"]


def test_only_what_is_plainly_a_blast_or_armor_borrows_an_effect():
    text = "Plasma Beam: Gd\nArmored Hide: Gd\nHealing Ray: Gd\nArmor Piercing: Gd"
    powers = one(f"{ABILITIES}\nPowers:\n{text}")["powers"]
    kinds = [{mechanic["kind"] for mechanic in power["mechanics"]} for power in powers]
    assert kinds == [{"attack", "use"}, {"protection"}, set(), set()]


@pytest.mark.parametrize(
    "text",
    [
        "Martial Arts A, E, Knitting",
        "Martial Arts A E * Knitting",
        "martial arts a and e; Knitting.",
        "\n- Martial Arts (A, E)\n- Knitting: socks, mostly",
    ],
)
def test_martial_arts_are_a_talent_each(text):
    talents = one(f"{ABILITIES}\nTalents: {text}")["talents"]
    assert names(talents) == ["Martial Arts A", "Martial Arts E", "Knitting"]


def test_talents_are_found_in_a_sentence():
    moth = one(f"{ABILITIES}\nTALENTS\nShe has the Guns and Law talents. She is also a pilot.")
    assert names(moth["talents"]) == ["Guns", "Law"]


def test_a_roster_may_be_lined_up_with_spaces():
    row = lines("{code}", "  ")
    found = read(f"Name  F  A  S  E  R  I  P\nStreet Thug  {row}\nAgent 7  {row}")
    assert [(c["name"], scores(c)) for c in found] == [("Street Thug", SCORES), ("Agent 7", SCORES)]


def test_interleaved_blocks_all_carry_a_warning():
    top, bottom = ABILITIES.split("\nE:")
    found = read(f"Moth\n{top}\nTide\n{ABILITIES}\nE:{bottom}")
    assert [warns(c, "Still needed") or warns(c, "mixed up") for c in found] == [True] * 3


def test_a_real_name_stays_secret():
    moth = one(f"Moth\nReal Name: Inés Roca\n{ABILITIES}")
    assert (moth["civilian_name"], moth["secret_identity"]) == ("Inés Roca", True)


def test_blocks_side_by_side_are_refused_by_line():
    with pytest.raises(UnreadableError, match="Line 2 gives an ability twice"):
        read("Moth   Tide\n" + lines("{L} {code}    {L} Gd"))


def test_a_row_with_a_value_too_few_is_not_shifted():
    moth = one("F A S E R I P\nEx Rm In Gd Gd Pr")
    assert scores(moth) == [None] * 7
    assert warns(moth, "line 2 do not line up")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac_roman"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_encodings_and_typography_change_nothing(encoding, ending):
    clean = VILLAIN.replace("Slagheap", "Renée O'Hara")
    saved = clean.replace("\n", ending).replace("'", "’").replace(": ", ":\xa0").replace("-", "–")
    assert read(saved.encode(encoding)) == read(clean)
