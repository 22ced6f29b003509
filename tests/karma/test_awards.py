import pytest
from django.utils.html import strip_tags

from campaigns.journal.undo import undo
from campaigns.models import Membership, Role
from campaigns.seats import seat_of_member
from characters.health.services import treat_character
from characters.models import Character
from combat.models import Combatant
from combat.play.services import perform
from rules.combat.actions import Treat
from rules.harm.conditions import Kind
from rules.harm.treatments import Damage, Impose
from tests.combat.fights import GOOD, post
from tests.factories import make_character
from tests.karma.downtime import Books


@pytest.mark.parametrize(
    ("body", "each"),
    [
        ({"deed": "stop_violent"}, 15),
        ({"deed": "arrest_global_conspiracy"}, 12),
        ({"deed": "commit_theft"}, -10),
        ({"deed": "permit_national_conspiracy", "each": True}, -20),
        ({"deed": "rescue", "count": 7}, 50),
        ({"deed": "damage", "count": 3}, -7),
        ({"deed": "public_defeat"}, -40),
        ({"deed": "stop_violent", "amount": 50}, 25),
        ({"amount": 45}, 22),
        ({"deed": "public_defeat", "amount": 40}, -40),
        ({"deed": "public_defeat", "amount": -30}, -30),
        ({"deed": "private_defeat", "amount": 15}, -15),
        ({"deed": "commitment_missed", "amount": 5}, -5),
        ({"deed": "damage", "amount": 10, "count": 3}, -15),
        ({"deed": "permit_theft", "amount": 8}, -4),
        ({"deed": "killing", "amount": 70}, -70),
        ({"deed": "rescue", "amount": -20}, -10),
    ],
)
def test_a_team_of_two_shares_by_the_table_rounded_down(hero, award, body, each):
    team = [hero(name, karma=100) for name in ("Rivet", "Petrel")]
    award(**body)
    assert [member.karma[0] for member in team] == [100 + each] * 2


def test_an_award_goes_to_those_who_are_here_and_is_undone_in_one_step(hero, award, judge):
    team = [hero(name, karma=0) for name in "ABC"]
    Character.objects.filter(pk=team[2].id).update(here_tonight=False)
    award(amount=60)
    assert [member.karma[0] for member in team] == [30, 30, 0]
    undo(seat=judge)
    assert [member.karma[0] for member in team] == [0, 0, 0]


@pytest.mark.parametrize(
    ("deed", "left"),
    [("commit_robbery", 140), ("rescue", 80), ("killing", 160), ("public_defeat", 60)],
)
def test_a_villain_earns_for_villainy_and_loses_for_heroism(hero, award, api, judge, deed, left):
    villain = hero(karma=100)
    villain.by(api(judge)).send("patch", "standing", villain=True)
    award(deed=deed)
    assert villain.karma[0] == left


@pytest.mark.parametrize(
    ("deed", "amount", "left"),
    [
        ("commit_robbery", 25, 125),
        ("commit_robbery", -25, 125),
        ("killing", 25, 125),
        ("rescue", 25, 75),
        ("rescue", -25, 75),
        ("public_defeat", 25, 75),
        ("role_play", 25, 125),
    ],
)
def test_a_villains_typed_amount_goes_the_way_of_the_deed(
    hero, award, api, judge, deed, amount, left
):
    villain = hero(karma=100)
    villain.by(api(judge)).send("patch", "standing", villain=True)
    award(deed=deed, amount=amount)
    assert villain.karma[0] == left


@pytest.mark.parametrize(
    ("deed", "expected", "preview"),
    [
        (
            "public_defeat",
            [(-10, 30), (-5, 15)],
            "Petrel −10 (and −30 from the pool), Rivet −5 (and −15 from the pool)",
        ),
        ("killing", [(-10, 45), (-5, 0)], "Petrel −10 (and −45 from the pool), Rivet −5"),
    ],
)
def test_the_preview_shows_what_losses_then_take_from_the_pool(
    hero, award, web, judge, deed, expected, preview
):
    rivet, petrel = hero(karma=50), hero("Petrel", karma=10)
    rivet.post("pool", name="Fund")
    rivet.post("pool/gifts", amount=45)
    petrel.join(rivet)
    query = {"preview": "", "deed": deed, "characters": [rivet.id, petrel.id]}
    page = web(judge).get(f"/campaigns/{judge.campaign.pk}/karma/award/", query)
    assert strip_tags(page.text).strip() == preview
    given = award(deed=deed)["results"]
    assert [(s["amount"], s["from_pool"]) for s in given] == expected


def test_the_ledger_gives_reasons_and_sums_to_the_balance(hero, award):
    rivet = hero(karma=30)
    award(deed="stop_theft")
    award(amount=-100, reason="Fled")
    lines = [(e["reason"], e["amount"], e["balance"]) for e in rivet.get("ledger")["results"]]
    assert lines == [("Fled", -40, 0), ("Stopped a theft", 10, 40), ("Starting Karma", 30, 30)]
    assert rivet.get("ledger", limit=1)["results"][0]["balance"] == rivet.karma[0] == 0


def test_players_learn_nothing_of_a_hidden_npcs_share(hero, award, api, judge, player):
    lurker = make_character(judge, "Lurker", kind="npc", unique=True)
    award(amount=20, characters=[hero().id, lurker.pk])
    journal = api(player).get(f"/api/v1/campaigns/{judge.campaign.pk}/journal/").content.decode()
    assert "Rivet +10" in journal
    assert "Lurker" not in journal


def proposed(bout):
    return bout.judge.get(f"/api/v1/{bout.route}/awards/").json()["awards"]


def test_a_fight_proposes_victories_and_defeats_to_edit_and_confirm_once(bout):
    brute = bout.add("Brute", abilities=GOOD | {"strength": 30})
    bout.add("Untouched", abilities=GOOD | {"strength": 50})
    bout.start(first=bout.rivet)
    for fallen in (brute, bout.thug, bout.rivet):
        post(bout.judge, f"combatants/{fallen}/conditions", kind="unconscious")
    bout.post("awards", awards=[], expect=400)
    bout.post("finish")
    victory, defeat = proposed(bout)
    assert (victory["reason"], victory["amount"], defeat["amount"]) == ("Defeated Brute", 30, -40)
    rivet = Books(bout.player, bout.sheets[bout.rivet])
    bout.post("awards", awards=[victory, defeat | {"amount": -20}])
    assert rivet.karma[0] == 30 + 30 - 20
    bout.post("awards", awards=[victory], expect=400)
    bout.undo()
    assert (rivet.karma[0], len(proposed(bout))) == (30, 2)


def test_the_line_for_a_hidden_foe_starts_with_nobody_ticked(bout, judge, web):
    strong = GOOD | {"strength": 30}
    foes = [bout.add("Brute", abilities=strong), bout.add("Lurker", abilities=strong, hidden=True)]
    bout.start(first=bout.rivet)
    for foe in foes:
        post(bout.judge, f"combatants/{foe}/conditions", kind="unconscious")
    bout.post("finish")
    page = web(judge).get(f"/{bout.route}/awards/")
    ticked = {
        line["reason"].value(): len(line["characters"].value()) for line in page.context["lines"]
    }
    assert ticked == {"Defeated Brute": 1, "Defeated a foe": 0, "": 1}
    assert "Players cannot see Lurker" in page.text


def test_a_knockout_counts_though_it_wears_off_when_the_fight_ends(bout):
    brute = bout.add("Brute", abilities=GOOD | {"strength": 30})
    bout.start(first=bout.rivet)
    blow = {"type": "En", "damage": 60, "defense": "none"}
    dice = {"attack": 60, "zero_health": 90, "out_for": 5}
    bout.attack(target=brute, dice=dice, **blow)
    bout.attack_rivet(dice=dice, **blow)
    bout.post("finish")
    assert bout.conditions(brute) == bout.conditions(bout.rivet) == set()
    assert [award["amount"] for award in proposed(bout)] == [30, -40]


def test_a_killing_in_a_fight_is_laid_on_whoever_struck_last(bout):
    bout.start(first=bout.rivet)
    bout.attack(defense="none", dice={"attack": 60})
    post(bout.judge, f"combatants/{bout.thug}/conditions", kind="dead")
    bout.post("finish")
    (killing,) = proposed(bout)
    assert (killing["deed"], killing["characters"]) == ("killing", [bout.sheets[bout.rivet]])
    bout.post("awards", awards=[killing])
    assert bout.sheet(bout.rivet)["karma"] == 0


def treat(bout, combatant, *treatments):
    seat = seat_of_member(Membership.objects.get(role=Role.JUDGE))
    encounter_id = Combatant.objects.get(pk=combatant).encounter_id
    for treatment in treatments:
        perform(seat=seat, encounter_id=encounter_id, action=Treat((combatant,), treatment))


def blamed(bout):
    bout.post("finish")
    return [award["characters"] for award in proposed(bout) if award["deed"] == "killing"]


def test_a_death_from_the_judges_damage_box_is_laid_on_nobody(bout):
    bout.start(first=bout.rivet)
    bout.attack(defense="none", dice={"attack": 60})
    treat(bout, bout.thug, Damage(500), Damage(500), Impose(Kind.DEAD))
    assert blamed(bout) == []


def test_a_death_from_the_damage_box_on_a_villains_sheet_is_laid_on_nobody(bout, judge):
    brute = bout.add("Brute", abilities=GOOD, unique=True)
    bout.start(first=bout.rivet)
    bout.attack(target=brute, defense="none", dice={"attack": 60})
    for treatment in (Damage(500), Damage(500), Impose(Kind.DEAD)):
        treat_character(seat=judge, character_id=bout.sheets[brute], treatment=treatment)
    assert blamed(bout) == []


@pytest.mark.parametrize(("damage", "guilty"), [(1, True), (500, False)])
def test_whoever_left_a_foe_dying_is_blamed_unless_something_else_ends_it(bout, damage, guilty):
    bout.start(first=bout.rivet)
    bout.attack(type="EA", damage=60, defense="none", dice={"attack": 60, "zero_health": 1})
    assert "dying" in bout.conditions(bout.thug)
    treat(bout, bout.thug, Damage(damage), Impose(Kind.DEAD))
    assert blamed(bout) == ([[bout.sheets[bout.rivet]]] if guilty else [])
