"""Using powers between fights, stunts with effects, and the numbers that follow a switch."""

import pytest
from django.urls import reverse
from django.utils.html import escape

from campaigns.errors import Refusal
from campaigns.journal.undo import undo
from characters.bodies import body_of, build_of
from characters.health.services import treat_character
from characters.inquiries.models import Inquiry
from characters.models import Character
from characters.powers.services import use_power
from characters.powers.staging import UseOrder, peaceful_moves
from characters.services import set_visibility
from characters.sheet.selectors import sheet_of
from characters.stunts.selectors import suggestions_for
from characters.stunts.services import propose_stunt
from combat.encounters.combatants import Entrant, add_combatants
from combat.encounters.services import create_encounter
from combat.play.services import perform
from rules.attack_forms import AttackForm
from rules.catalogs import POWERS
from rules.combat.actions import Advance
from rules.harm.conditions import Kind
from rules.harm.toggles import Flip
from rules.harm.treatments import Damage, Impose
from rules.ranks import Rank
from rules.stats import Stat
from tests.characters.editor_page import Controls
from tests.factories import CharacterFactory, make_build, make_character, make_seat
from uhweb.clock.passing import Move
from uhweb.clock.services import move_clock


def fresh(character):
    return Character.objects.get(pk=character.pk)


def sheet(seat, character):
    character = fresh(character)
    return sheet_of(seat, character, body_of(character))


def treat(seat, character, treatment, **dice):
    treat_character(seat=seat, character_id=character.pk, treatment=treatment, dice=dice)


def use(seat, character, name, dice=None, **order):
    return use_power(
        seat=seat, character_id=character.pk, order=UseOrder(use=name, **order), dice=dice
    )


@pytest.fixture
def friend(judge):
    """40 Health, less 30."""
    seat = make_seat(campaign=judge.campaign)
    hero = make_character(seat, "Petrel")
    treat(seat, hero, Damage(30))
    return hero


@pytest.fixture
def medic(player):
    return make_character(player, powers={"Healing": 20}, karma=100)


def test_growth_raises_strength_and_the_punch_but_not_health(player, web):
    hero = make_character(player, powers={"Growth": 40})
    treat(player, hero, Flip("Growth", True))
    shown = sheet(player, hero)
    strength = shown.abilities[2]
    assert (strength.primary.number, strength.usually) == (40, 10)
    assert shown.powers[0].in_view[0].startswith("On · giant")
    assert shown.attacks[0].damage == 40
    assert shown.figures.totals[0].value == "40"
    assert 'aria-checked="true"' in web(player).get(hero.get_absolute_url()).text


def test_densitys_armor_goes_when_it_is_switched_off(player):
    hero = make_character(player, powers={"Density Control": 30}, endurance=40)
    assert sheet(player, hero).armor.physical == 30
    treat(player, hero, Flip("Density Control", False))
    assert sheet(player, hero).armor is None


def test_only_whoever_plays_a_hero_gets_switches_and_uses(judge, player, web):
    hero = make_character(player, powers={"Growth": 40, "Healing": 20})
    page = web(make_seat(campaign=judge.campaign)).get(hero.get_absolute_url()).text
    assert 'role="switch"' not in page
    assert "/use/" not in page


def test_healing_opens_on_the_worst_hurt(judge, player, medic, friend, web):
    make_character(player, "Anvil")
    client = web(player, htmx=True)
    url = reverse("use-power", args=[medic.pk, sheet(player, medic).powers[0].uses[0].id])
    sent = Controls(client.get(url).text).values
    assert "Petrel</b> heals 20" in client.post(url, sent | {"die": "90"}).text
    assert fresh(friend).vitals.damage == 10
    undo(seat=judge)
    assert fresh(friend).vitals.damage == 30


def test_healing_fails_on_white_and_has_a_days_limit(judge, player, medic, friend):
    use(player, medic, "Healing", {"power": 5}, target=friend.pk)
    assert fresh(friend).vitals.damage == 30
    use(player, medic, "Healing", {"power": 90}, target=friend.pk)
    with pytest.raises(ValueError, match="no more for Petrel today"):
        use(player, medic, "Healing", {"power": 90}, target=friend.pk)


def test_declared_karma_buys_just_the_green_that_is_needed(player, medic, friend):
    # Green begins at 46 on the Good column.
    use(player, medic, "Healing", {"power": 20}, target=friend.pk, karma=True)
    assert (fresh(medic).karma.balance, fresh(friend).vitals.damage) == (74, 10)


def test_a_boost_raises_the_ability_and_health_until_the_clock_moves(judge, player):
    hero = make_character(player, powers={"Ability Boost": 40})
    use(player, hero, "Ability Boost", {"duration": 3}, choice="strength")
    shown = sheet(player, hero)
    assert (shown.abilities[2].primary.number, shown.figures.totals[0].value) == (40, "70")
    move_clock(seat=judge, move=Move(3, "turns"))
    assert body_of(fresh(hero)).number(Stat.STRENGTH) == 10


def test_telepathy_asks_the_judge_and_shows_no_odds_against_a_foe(judge, player, web):
    hero = make_character(player, powers={"Telepathy": 30})
    foe = make_character(judge, "Bilgewater", kind="npc")
    with pytest.raises(Refusal, match="cannot be used on them"):
        use(player, hero, "Telepathy", target=foe.pk)
    set_visibility(seat=judge, character_id=foe.pk, visibility="known")
    url = reverse("use-power", args=[hero.pk, "Telepathy"])
    asked = {"preview": "", "target": foe.pk, "shift": 0}
    preview = web(player).get(url, asked).text
    assert "<b>automatic</b>" not in preview
    assert "<b>automatic</b>" in web(judge).get(url, asked).text

    use(player, hero, "Telepathy", target=foe.pk, question="Who pays you?")
    assert Inquiry.objects.get().question == "Telepathy on Bilgewater: Who pays you?"
    other = web(make_seat(campaign=judge.campaign))
    assert "Who pays" not in other.get(reverse("journal", args=[judge.campaign.pk])).text


def test_reading_a_mind_tells_nothing_of_a_secret_death(judge, player):
    hero = make_character(player, powers={"Telepathy": 30})
    foe = make_character(judge, "Bilgewater", kind="npc", unique=True)
    treat(judge, foe, Impose(Kind.DEAD))
    set_visibility(seat=judge, character_id=foe.pk, visibility="known")
    use(player, hero, "Telepathy", target=foe.pk)
    assert (Inquiry.objects.count(), fresh(foe).vitals.state) == (1, "dead")


def test_a_failed_detection_asks_nothing(player, api):
    hero = make_character(player, powers={"Tracking Sense": 10})
    url = f"/api/v1/characters/{hero.pk}/uses/"
    assert [each["power"] for each in api(player).get(url).json()["results"]] == ["Tracking Sense"]
    for die, asked in ((10, 0), (80, 1)):
        api(player).post(url, {"use": "Tracking Sense", "dice": {"power": die}}, format="json")
        assert Inquiry.objects.count() == asked


def test_attacks_and_fighters_are_left_to_the_tracker(judge, player, medic, friend):
    with pytest.raises(Refusal, match="no such power to use outside a fight"):
        use(player, make_character(player, powers={"Mind Control": 30}), "Mind Control")
    fight = {"seat": judge, "encounter_id": create_encounter(seat=judge, name="Pier").pk}
    add_combatants(entrants=[Entrant(character=each.pk) for each in (medic, friend)], **fight)
    perform(action=Advance(), **fight)
    with pytest.raises(Refusal, match="takes a turn"):
        use(player, medic, "Healing", target=friend.pk)


def test_cheating_death_on_the_sheet_takes_all_karma(player):
    hero = make_character(player, powers={"Immortality": 10}, karma=300)
    treat(player, hero, Damage(1000), zero_health=90)
    treat(player, hero, Damage(1000))
    assert (fresh(hero).karma.balance, fresh(hero).vitals.death_due) == (0, False)
    undo(seat=player)
    assert fresh(hero).karma.balance == 300


def test_a_dying_immortal_left_unaided_loses_all_karma(judge, player):
    hero = make_character(player, powers={"Immortality": 10}, karma=300)
    treat(judge, hero, Impose(Kind.DYING))
    move_clock(seat=judge, move=Move(20, "turns", unaided=True))
    assert fresh(hero).karma.balance == 0


def test_a_powers_usual_stunts_are_suggested_until_they_are_taken(player):
    hero = make_character(player, powers={"Telekinesis": 30})
    first, *rest = suggestions_for(hero, player.campaign.edition)
    assert first.effect
    assert not any(first.name in line for line in sheet(player, hero).powers[0].lines)
    propose_stunt(seat=player, character_id=hero.pk, power="Telekinesis", name=first.name)
    assert suggestions_for(hero, player.campaign.edition) == rest


def test_a_stunt_can_imitate_a_power_at_a_shifted_rank(judge, player, friend, api):
    build = make_build(powers={"Flight": 30})
    hero = CharacterFactory(seat=player, build=build, karma=100)
    asked = {"power": "Flight", "name": "Sea air", "like": "Healing", "columns": -2}
    stunt = api(player).post(f"/api/v1/characters/{hero.pk}/stunts/", asked).json()
    assert "Health, up to 10" in stunt["effect"]
    with pytest.raises(Refusal):
        use(player, hero, "Sea air", target=friend.pk)

    api(judge).patch(f"/api/v1/characters/{hero.pk}/stunts/{stunt['id']}/", {"approve": True})
    use(player, hero, "Sea air", {"stunt": 100, "power": 90}, target=friend.pk)
    assert (fresh(friend).vitals.damage, fresh(hero).karma.balance) == (20, 0)
    assert hero.stunts.get().attempts == 1


def test_undoing_a_proposal_takes_its_effect_off_the_power(player):
    hero = make_character(player, powers={"Flight": 30})
    before = build_of(hero)
    propose_stunt(seat=player, character_id=hero.pk, power="Flight", name="Gust", like="Healing")
    undo(seat=player)
    assert build_of(fresh(hero)) == before


def test_a_powers_grapple_is_listed_at_the_powers_rank(player):
    hero = make_character(player, powers={"Telekinesis": 30})
    grapple = next(line for line in sheet(player, hero).attacks if line.form is AttackForm.GRAPPLE)
    assert (grapple.column, grapple.unit, grapple.damage) == (Rank.REMARKABLE, "Strength", 30)


@pytest.mark.system
def test_every_use_that_a_sheet_offers_is_made_or_explained(judge, player, friend, web):
    client, made = web(player, htmx=True), 0
    hero = make_character(player, powers={entry.name: 30 for entry in POWERS}, karma=1000)
    for move in peaceful_moves(hero, body_of(hero)):
        url = reverse("use-power", args=[hero.pk, move.id])
        panel = client.get(url).text
        reply = client.post(url, Controls(panel).values)
        if reply.status_code == 200:
            made += 1
            undo(seat=judge)
        else:
            (reasons,) = reply.json()["errors"].values()
            assert escape(reasons[0]) in panel, move.name
    assert made > 10
