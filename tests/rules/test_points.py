import pytest

from rules.build import Conditional, Form, Power
from rules.catalogs import CONTACTS, LIMITATIONS, POWERS, QUIRKS, TALENTS, WEAKNESSES
from rules.creation.capacity import capacity_of
from rules.creation.cautions import cautions_for
from rules.creation.points import Budget, budget_of, starting_build
from rules.editions import EDITIONS
from rules.options import Options
from rules.ranks import Rank
from rules.stats import Stat
from tests.rules.builds import build_with

SEVEN_GOOD_ABILITIES = 7 * 4


def power(name, number, **fields):
    return {"powers": (POWERS[name].item(number=number, **fields),)}


def talents(*names, **fields):
    return {"talents": tuple(TALENTS[name].item(**fields) for name in names)}


def quirks(*names):
    return {"quirks": tuple(QUIRKS[name].item() for name in names)}


def test_an_ordinary_person_leaves_29_of_50_points():
    budget = budget_of(starting_build(), Options())
    assert (budget.spent, budget.left, budget.problems) == (21, 29, [])


@pytest.mark.parametrize(
    ("fields", "points"),
    [
        ({"strength": 50}, 8 - 4),
        ({"halves": {"off": 30, "def": 4}}, 0),
        (power("Flight", 30), 6),
        (power("Teleportation", 30), 12),
        (power("Teleportation", 30, limitations=(LIMITATIONS["Portable"].item(),)), 10),
        ({"powers": (Power(name="Cheese Control", number=10),)}, 4),
        ({"resources": 20}, 4),
        ({"resources": 2}, -4),
        ({"popularity": 10}, 8),
        ({"popularity": -10}, 0),
        (talents("Weapons Master"), 3),
        (talents("Blunt Weapons", level=2), 4),
        (talents("Heir to Fortune") | {"resources": 30}, 1),
        (talents("Military") | {"contacts": (CONTACTS["Military"].item(),) * 2}, 1 + 0 + 1),
        (quirks("Hardiness", "Greed"), 2 - 1),
        (quirks("Physical Rank Increase") | {"strength": 20}, 2),
        ({"weaknesses": (WEAKNESSES["Curse"].item(),)}, -1),
        (
            {"forms": (Form(name="Wolf", abilities={Stat.AGILITY: 30}, **power("Claws", 10)),)},
            2 + 4,
        ),
    ],
)
def test_what_things_cost(fields, points):
    assert budget_of(build_with(**fields), Options()).spent == SEVEN_GOOD_ABILITIES + points


def test_the_judge_sets_the_budget_and_the_cap():
    build = build_with(strength=50, **power("Flight", 40))
    assert budget_of(build, Options()).problems == []
    assert budget_of(build, Options(points_budget=30, rank_cap="Incredible")).problems == [
        "Strength is above the rank cap of Incredible.",
        "This spends 39 points, and the budget is 30.",
    ]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"strength": 30}, "Strength stops at Excellent"),
        ({"fighting": 75}, "Fighting stops at Amazing"),
        ({"reason": 0}, "Reason is Shift 0"),
        (power("Flight", 150), "Flight is Shift X"),
        ({"halves": {"off": 30}}, "as many ranks"),
        ({"halves": {"off": 40, "def": 2}}, "more than 2 ranks"),
        (power("Precognition", 10), "needs a limitation"),
        (power("Leaping", 10), "a rank above Strength"),
        (power("Flight", 10, conditional=Conditional.HYPEREXHAUSTIVE), "does not allow"),
        (talents("Trivia"), "which subject"),
        (talents("Tumbling", level=2), "gains nothing"),
        (talents("Biotechnology", "Biology"), "builds on Genetics"),
        (talents("Law", "Law"), "listed 2 times"),
        (talents("Student", "Law"), "no other talent"),
        (talents("Heir to Fortune"), "Remarkable or better"),
        (quirks("Greed", "Greed"), "only once"),
        (quirks("Hardiness", "Greed"), "cost 1 more"),
        ({"origin": "Hi-Tech"} | talents("Physics"), "backer"),
        ({"origin": "Alien", "contacts": (CONTACTS["Law"].item(),) * 2}, "at most 1"),
    ],
)
def test_a_typed_build_is_warned_about_each_broken_rule(fields, words):
    (caution,) = cautions_for(build_with(**fields), Options(), new=True)
    assert words in caution.text


def test_a_veteran_is_not_held_to_the_rules_for_beginners():
    veteran = build_with(strength=50, origin="Robot", **talents("Student", "Law"), **quirks("Fame"))
    assert cautions_for(veteran, Options()) == []


def test_lifting_and_running_follow_the_edition():
    build = build_with(halves={"upr": 6, "lwr": 20})
    core, case = (capacity_of(build, EDITIONS[key]) for key in ("core", "case"))
    assert (core.lifts, core.carries, core.running_text) == ("200 lb", "800 lb", "2 areas a turn")
    assert (case.lifts, case.carries, case.running_text) == ("800 lb", "800 lb", "1.5 areas a turn")


def test_every_score_above_the_cap_is_named_in_one_sentence():
    budget = Budget((), 50, ("Fighting", "Agility", "Flight"), Rank.MONSTROUS)
    assert [*budget.problems] == [
        "Fighting, Agility and Flight are above the rank cap of Monstrous."
    ]
