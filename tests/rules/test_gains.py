import pytest
from msgspec.structs import replace

from rules.build import Conditional, Contact, Form, Gear, Limitation, Nature, Power, Quirk, Talent
from rules.catalogs import QUIRKS, WEAKNESSES
from rules.editions import CORE
from rules.gains import gains
from rules.growth import NewContact, Raise, carried_over, quote
from rules.stats import Stat
from tests.factories import make_build

STORM = Power(
    name="Rivet Strom",
    number=20,
    limitations=(Limitation(name="Night Only"),),
    stunts=("Pin a sleve",),
    conditional=Conditional.HYPEREXHAUSTIVE,
)
TRIVIA = Talent(name="Trivia", specialty="shipps")
LAW = Contact(name="Law", resources=20)
SUIT = Form(name="Suit", abilities={Stat.AGILITY: 4}, powers=(Power(name="Jets", number=10),))
HERO = replace(
    make_build(off=20, def_=6), powers=(STORM,), talents=(TRIVIA,), contacts=(LAW,), forms=(SUIT,)
)
GREED, HARDY = QUIRKS["Greed"].item(), QUIRKS["Hardiness"].item()
HERO = replace(HERO, quirks=(GREED,), weaknesses=(WEAKNESSES["Curse"].item(),))
ARMOR = make_build(powers={"Body Armor": 10}).powers[0].mechanics


def power(**fields):
    return {"powers": (replace(STORM, **fields),)}


def form(**fields):
    return {"forms": (replace(SUIT, **fields),)}


def gained(changes):
    return [gain.text for gain in gains(HERO, replace(HERO, **changes), CORE)]


@pytest.mark.parametrize(
    ("changes", "text"),
    [
        ({"abilities": HERO.abilities | {Stat.REASON: 11}}, "Reason from 10 to 11"),
        ({"secondaries": {}}, "Fighting (defense) from 6 to 10"),
        ({"resources": 7}, "Resources from 6 to 7"),
        ({"popularity": 1}, "Popularity from 0 to 1"),
        ({"hyperkinetic": {Stat.STRENGTH: ""}}, "hyperkinetic Strength"),
        (power(number=21), "Rivet Strom from 20 to 21"),
        (power(name="Flight"), "a new power, Flight"),
        (power(mechanics=ARMOR), "a change to what Rivet Strom does"),
        (power(ranged=True), "a change to what Rivet Strom does"),
        (power(conditional=None), "a change to what Rivet Strom does"),
        (power(limitations=()), "Rivet Strom without the limitation Night Only"),
        (power(stunts=("Pin a sleve", "Dig")), "a new stunt with Rivet Strom, Dig"),
        ({"powers": (replace(STORM, id="abcd"), STORM)}, "a new power, Rivet Strom"),
        ({"talents": (replace(TRIVIA, level=2),)}, "another level of Trivia"),
        ({"talents": (replace(TRIVIA, specialty="opera"),)}, "a new talent, Trivia"),
        ({"contacts": (LAW, Contact(name="Law"))}, "a new contact, Law"),
        ({"contacts": (replace(LAW, resources=30),)}, "more Resources for Law"),
        ({"quirks": (GREED, HARDY)}, "a new quirk, Hardiness"),
        ({"quirks": (GREED, replace(HARDY, points=-1))}, "a new quirk, Hardiness"),
        ({"quirks": (replace(GREED, mechanics=ARMOR),)}, "a change to what Greed does"),
        ({"quirks": ()}, "shedding Greed"),
        ({"weaknesses": ()}, "shedding Psychological or Curse"),
        ({"nature": Nature.ROBOT}, "a change from living to robot"),
        ({"forms": (SUIT, Form(name="Giant"))}, "a new form, Giant"),
        (form(abilities={}), "Agility from 4 to 10 as Suit"),
        (form(keeps_powers=True), "a new power, Rivet Strom as Suit"),
        (form(powers=(replace(SUIT.powers[0], number=11),)), "Jets from 10 to 11 as Suit"),
    ],
)
def test_what_advancement_would_charge_for_is_a_gain(changes, text):
    assert gained(changes) == [text]


@pytest.mark.parametrize(
    "changes",
    [
        {"abilities": HERO.abilities | {Stat.REASON: 9}, "origin": "Robot"},
        {"powers": (), "talents": (), "contacts": (), "forms": ()},
        power(name="Rivet Storm", note="Loud", stunts=("Pin a sleeve",)),
        power(id="abcd", number=19),
        {"talents": (replace(TRIVIA, specialty="ships"),)},
        {"contacts": (replace(LAW, person="Ida Marsh"),)},
        {"quirks": (GREED, QUIRKS["Rudeness"].item(), Quirk(name="Hums"))},
        {"gear": (Gear(name="Rope"),)},
        form(name="Armor", note="Heavy"),
    ],
)
def test_lowering_respelling_and_filling_in_are_not(changes):
    assert gained(changes) == []


@pytest.mark.parametrize(
    "plan",
    [Raise("fighting", 16), Raise(STORM.id), Raise("Jets"), NewContact(replace(LAW, id="abcd"))],
)
def test_a_purchase_carries_over_to_another_version_and_back(plan):
    bought, other = quote(HERO, plan).build, replace(HERO, origin="Robot")
    carried = carried_over(other, HERO, bought)
    assert carried == replace(bought, origin="Robot")
    assert carried_over(carried, bought, HERO) == other


@pytest.mark.parametrize("trait", [STORM.id, "Jets"], ids=["by id", "by name"])
def test_a_raised_power_is_carried_whole_to_a_version_without_it(trait):
    bought = quote(HERO, Raise(trait, 25)).build
    assert [p.number for p in carried_over(make_build(), HERO, bought).all_powers()] == [25]
