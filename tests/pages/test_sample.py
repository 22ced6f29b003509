from collections import Counter

from django.urls import reverse

from campaigns.journal.reading import latest_in_effect
from characters.bodies import build_of
from characters.selectors import roster
from combat.access import nearest_encounter, table_for, visible_encounters
from rules.combat.state import Side
from rules.creation.points import budget_of
from rules.odds.simulation import Job
from rules.odds.snapshot import snapshot_of
from stories.adventures.selectors import scene_up_next
from stories.mentions.models import Mention
from tests.factories import UserFactory, make_seat
from tests.rules.odds.playing import tally_of
from uhweb.sample import create_sample_campaign


def test_the_sample_has_four_heroes_to_claim_and_a_fight_ready_to_run(db):
    seat = create_sample_campaign(user=UserFactory())
    assert roster(seat).filter(kind="hero", offered=True).count() == 4
    table = table_for(seat, nearest_encounter(seat).pk)
    sides = Counter(row.side for row in table.rows.values())
    assert (table.encounter.status, sides) == ("draft", {"heroes": 4, "foes": 5, "bystanders": 4})
    assert table.encounter.name == "Ambush at Pier 9"
    assert latest_in_effect(seat) is None


def test_the_sample_leads_to_its_first_scene_and_its_fight_is_one_tap_away(db, web):
    seat = create_sample_campaign(user=UserFactory())
    player, scene = make_seat(campaign=seat.campaign), scene_up_next(seat)
    page = web(seat).get(seat.campaign.get_absolute_url()).text
    assert f'class="button primary" href="{scene.get_absolute_url()}"' in page
    assert "Open the fight" not in page
    assert not visible_encounters(player).exists()
    web(seat).post(reverse("open-scene-fight", args=[scene.pk]), {"everyone": ""})
    assert visible_encounters(player).get() == scene.encounter


def test_every_power_in_the_sample_does_something(db):
    seat = create_sample_campaign(user=UserFactory())
    powers = [power for character in roster(seat) for power in character.build["powers"]]
    assert powers
    assert all(power["mechanics"] for power in powers)


def test_a_second_tap_makes_no_second_sample(db):
    user = UserFactory()
    first, second = (create_sample_campaign(user=user, action_key="tap") for _ in range(2))
    assert (first.campaign, roster(second).count()) == (second.campaign, 10)


def test_every_link_in_the_sample_leads_somewhere(db):
    create_sample_campaign(user=UserFactory())
    links = Mention.objects.exclude(text="build")
    assert links.count() > 10
    assert list(links.filter(target=None)) == []


def test_the_first_fight_is_a_warm_up_and_the_last_can_be_lost(db):
    seat = create_sample_campaign(user=UserFactory())

    def wins_in_a_hundred(encounter):
        job = Job(snapshot=snapshot_of(table_for(seat, encounter.pk).fight), fights=100)
        return tally_of(job).wins[Side.HEROES]

    first, last = map(wins_in_a_hundred, visible_encounters(seat).order_by("name"))
    assert first >= 95
    assert 70 <= last < 95


def test_a_hero_built_with_the_samples_points_can_match_its_own(db):
    seat = create_sample_campaign(user=UserFactory())
    heroes = roster(seat).filter(kind="hero")
    assert all(budget_of(build_of(hero), seat.campaign.options).left >= 0 for hero in heroes)
