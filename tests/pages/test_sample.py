from collections import Counter, deque

from campaigns.journal.reading import latest_in_effect
from characters.selectors import roster
from combat.access import nearest_encounter, table_for, visible_encounters
from rules.combat.state import Side
from rules.odds.simulation import Job, simulate
from rules.odds.snapshot import snapshot_of
from stories.mentions.models import Mention
from tests.factories import UserFactory
from uhweb.sample import create_sample_campaign


def test_the_sample_has_four_heroes_to_claim_and_a_fight_ready_to_run(db):
    seat = create_sample_campaign(user=UserFactory())
    assert roster(seat).filter(kind="hero", offered=True).count() == 4
    table = table_for(seat, nearest_encounter(seat).pk)
    sides = Counter(row.side for row in table.rows.values())
    assert (table.encounter.status, sides) == ("ready", {"heroes": 4, "foes": 5, "bystanders": 4})
    assert latest_in_effect(seat) is None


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
        return deque(simulate(job), maxlen=1)[0].wins[Side.HEROES]

    first, last = map(wins_in_a_hundred, visible_encounters(seat).order_by("draft"))
    assert first >= 95
    assert 70 <= last < 95
