from campaigns.journal.reading import latest_in_effect
from characters.selectors import roster
from combat.access import table_for, visible_encounters
from tests.factories import UserFactory
from uhweb.sample import create_sample_campaign


def test_the_sample_has_four_heroes_to_claim_and_a_fight_ready_to_run(db):
    seat = create_sample_campaign(user=UserFactory())
    assert roster(seat).filter(kind="hero", offered=True).count() == 4
    table = table_for(seat, visible_encounters(seat).get().pk)
    assert (table.encounter.status, len(table.rows)) == ("ready", 9)
    assert latest_in_effect(seat) is None


def test_every_power_in_the_sample_does_something(db):
    seat = create_sample_campaign(user=UserFactory())
    powers = [power for character in roster(seat) for power in character.build["powers"]]
    assert powers
    assert all(power["mechanics"] for power in powers)


def test_a_second_tap_makes_no_second_sample(db):
    user = UserFactory()
    first, second = (create_sample_campaign(user=user, action_key="tap") for _ in range(2))
    assert (first.campaign, roster(second).count()) == (second.campaign, 8)
