from characters.rolls.services import RollOrder, roll, rolled_in
from rules.catalogs import QUIRKS
from rules.tries import Try
from tests.factories import CharacterFactory
from tests.rules.powers.staging import built


def test_a_luck_quirk_falls_on_every_tenth_roll_from_the_sheet(player):
    hero = CharacterFactory(seat=player, build=built(quirks=(QUIRKS["Lucky"].item(),)))
    order = RollOrder(attempt=Try(trait="reason"), die=19)
    entries = [roll(seat=player, character_id=hero.pk, order=order) for _ in range(11)]
    assert [rolled_in(entry).roll.total for entry in entries] == [*[19] * 9, 91, 19]
