from urllib.parse import parse_qsl

import pytest

from rules.calculators import CALCULATORS
from rules.editions import EDITIONS


def work_out(question):
    key, _, query = question.partition("?")
    typed = dict(parse_qsl(query))
    return CALCULATORS[key].work_out(typed, EDITIONS[typed.get("edition", "core")])


@pytest.mark.parametrize(
    ("question", "figures"),
    [
        ("lift?weight=800", {"intensity": "Excellent"}),
        ("lift?weight=801", {"intensity": "Remarkable"}),
        ("lift?weight=2,000", {"intensity": "Remarkable"}),
        ("lift?weight=200&unit=tons", {"intensity": "Shift Y"}),
        ("lift?weight=100&unit=kilograms", {"pounds": 220.46, "intensity": "Good"}),
        ("material?material=granite&inches=24", {"rank": "Unearthly"}),
        ("material?material=asphalt&inches=1", {"rank": "Typical"}),
        ("material?material=Rm&inches=12", {"rank": "Remarkable"}),
        ("material?material=steel&inches=13", {"rank": "Incredible"}),
        ("range?power=Rm&areas=8", {"areas": 8, "shift": 0}),
        ("range?power=Rm&areas=10", {"shift": -2}),
        ("throw?strength=Un&areas=3", {"areas": 8, "shift": -2}),
        ("throw?strength=Ty&areas=2", {"areas": 1, "shift": None}),
        ("stunt?attempt=4", {"needed": "green", "karma": 100}),
        ("stunt?attempt=4&edition=revised", {"needed": "yellow"}),
        ("stunt?attempt=11", {"needed": "automatic", "karma": 0}),
        ("purchase?resources=Ty&price=Gd", {"needed": "red", "months": 4}),
        ("purchase?resources=Mn&price=Un&edition=case", {"months": 100}),
        ("purchase?resources=Ty&price=Gd&buddy=yes", {"needed": "yellow", "months": None}),
        ("pace?pace=walk&distance=1", {"turns": 10}),
        ("pace?pace=tread&distance=44&unit=yards", {"turns": 10}),
        ("pace?pace=swim&distance=1&unit=miles", {"turns": 40}),
        ("pace?pace=run&strength=Fe&distance=1", {"turns": 2}),
        ("pace?pace=run&strength=Gd&distance=6", {"turns": 3}),
        ("pace?pace=run&strength=Gd&distance=6&edition=case", {"turns": 4}),
        ("pace?pace=climb&distance=39&unit=feet", {"turns": 3}),
        ("speed?power=Gd&distance=1&unit=miles", {"speed": 4, "turns": 10}),
        # 2 + 4 + 6 + 8 areas; and 15, 7, 3, 1, 0 to stop.
        (
            "flight?power=Rm&stamina=Gd&distance=20",
            {"speed": 15, "turns_to_accelerate": 8, "turns_to_stop": 4, "turns": 4},
        ),
        ("flight?power=Rm&stamina=Gd&distance=101", {"turns": 10, "turns_at_top_speed": 7}),
        ("flight?power=Cl 3k", {"speed": None}),
        ("leap?power=Un", {"feet": 100, "feet_down": 150}),
        ("glide?power=Gd&stories=10", {"turns": 10, "areas": 80}),
        ("turning?where=ground&speed=7&degrees=91", {"safe_speed": 3}),
        ("turning?where=ground&speed=7&degrees=90", {"safe_speed": 7}),
        ("turning?where=air&speed=7&degrees=10", {"safe_speed": 6}),
        ("clutter?where=air&power=Rm", {"safe_speed": 6}),
        ("clutter?where=ground&power=Rm", {"safe_speed": 5}),
        ("fall?stories=10&surface=asphalt&endurance=Ty", {"turns": 3, "speed": 10, "damage": 26}),
        ("fall?stories=3&endurance=Ty", {"turns": 1, "speed": 3, "damage": 12}),
        ("fall?stories=9", {"turns": 2, "speed": 6}),
        ("fall?stories=39&endurance=Ty", {"turns": 4, "speed": 20, "damage": 26}),
        ("fall?stories=40", {"turns": 5}),
        ("fall?stories=10&endurance=Am&armor=20", {"damage": 10}),
        ("fall?stories=10&endurance=Ty&armor=Am", {"damage": 0}),
        ("breath?stamina=21", {"turns": 21, "drowns_on": 25}),
        ("teleport?power=Ex", {"range": "25,000 miles"}),
        ("mishap?material=granite&inches=24", {"damage": 100, "intensity": "Unearthly"}),
    ],
)
def test_a_calculator_gives_the_rules_figures(question, figures):
    answer = work_out(question).answer
    assert {name: answer.figures[name] for name in figures} == figures


@pytest.mark.parametrize(
    ("question", "rolls"),
    [
        ("lift?weight=800&strength=Gd", "upr red"),
        ("lift?weight=800&strength=Gd&buddy=yes", "upr yellow"),
        ("lift?weight=400&strength=Rm&edition=case", "lwr green"),
        ("lift?weight=200&unit=tons&strength=Am", "upr impossible"),
        ("material?material=glass&strength=Am", "upr automatic"),
        ("favor?attitude=friendly", "popularity green"),
        ("favor?attitude=neutral&gain=great_gain", "popularity yellow"),
        ("favor?attitude=unfriendly", "popularity red"),
        ("favor?attitude=hostile", "popularity impossible"),
        ("landing?speed=3", ""),
        ("landing?speed=4", "agility yellow"),
        ("glide", "agility yellow, agility red"),
        ("turning?where=ground&degrees=90", ""),
        ("turning?where=ground&degrees=91", "bal red"),
        ("turning?where=air&degrees=90", "bal red"),
        ("turning?where=air&degrees=91", "agility green, bal red"),
        ("clutter?power=Rm&speed=6", ""),
        ("clutter?power=Rm&speed=7", "agility yellow"),
        ("breath?stamina=10&held=9", ""),
        ("breath?stamina=10&held=10", "sta green"),
        ("breath?stamina=10&held=11", "sta yellow"),
        ("breath?stamina=10&held=12", "sta red"),
        ("breath?stamina=10&held=13", ""),
        ("mishap?material=concrete&resistance=Ex", "res yellow"),
    ],
)
def test_a_calculator_calls_for_the_rules_rolls(question, rolls):
    calls = work_out(question).answer.calls
    assert ", ".join(f"{call.stat} {call.feat.need}" for call in calls) == rolls


@pytest.mark.parametrize(
    "nonsense", ["-5", "1e999", "nan", "heavy", "9" * 5000, "\x00", "."], ids=len
)
def test_nonsense_is_refused_on_its_own_field(nonsense):
    for tool in CALCULATORS.values():
        for ask in tool.asks:
            outcome = tool.work_out({ask.name: nonsense}, EDITIONS["core"])
            assert (outcome.answer, list(outcome.errors)) == (None, [ask.name]), tool.key


@pytest.mark.parametrize("extreme", ["0", "1e-320", "0.001", "1000000", "1e15", "Beyond", "Sh A"])
def test_an_extreme_is_answered_or_refused(extreme):
    for tool in CALCULATORS.values():
        for ask in tool.asks:
            outcome = tool.work_out({ask.name: extreme}, EDITIONS["core"])
            assert bool(outcome.answer) != bool(outcome.errors), tool.key
