"""Undo and redo are refused, naming the obstacle, wherever one entry rests on another."""

import pytest

from campaigns.errors import Refusal
from campaigns.journal import reading
from campaigns.journal.undo import redo, undo
from campaigns.members.services import remove_member
from campaigns.models import Campaign, Membership
from characters.health.services import treat_character
from characters.karma import pools
from characters.karma.accounts import standing_of
from characters.karma.services import adjust_karma
from characters.ownership import hand_over, set_offered
from characters.resources.loans import pay_loan
from characters.resources.purchases import Purchase, buy
from characters.rolls.services import RollOrder, roll
from characters.services import set_archived
from rules.combat import actions
from rules.harm.treatments import Damage
from rules.ranks import Rank
from rules.tries import Try
from tests.factories import CharacterFactory, make_character, make_seat
from tests.pages.scenes import Scene
from tests.rules.hypers import exhausting
from uhweb.clock.passing import Move
from uhweb.clock.services import move_clock


def latest(judge):
    return reading.entries_for(judge).first()


def refusal(action, seat, entry):
    with pytest.raises(Refusal) as refused:
        action(seat=seat, entry_id=entry.pk)
    return str(refused.value)


def wait(judge, days):
    return move_clock(seat=judge, move=Move(days, "days"))


def purchase(seat, hero):
    """Resources are Typical, so this takes the week's roll."""
    order = Purchase(name="Van", price=Rank.TYPICAL, die=100)
    return buy(seat=seat, character_id=hero.pk, purchase=order)


def borrow(seat, hero):
    order = Purchase(name="Boat", price=Rank.GOOD, loan=True, die=100)
    return buy(seat=seat, character_id=hero.pk, purchase=order)


def exert(seat, hero):
    return roll(seat=seat, character_id=hero.pk, order=RollOrder(attempt=Try(trait="p")))


def knock_out(seat, hero):
    treat_character(
        seat=seat, character_id=hero.pk, treatment=Damage(999), dice={"zero_health": 99}
    )
    return latest(seat)


def start_a_fight(seat, hero):
    scene = Scene(seat)
    scene.add(hero)
    return scene.do(actions.Advance()).entry


@pytest.fixture
def hero(player):
    return CharacterFactory(seat=player, name="Rivet", build=exhausting())


@pytest.mark.parametrize("dated", [purchase, borrow, exert, knock_out, start_a_fight])
def test_what_is_dated_rests_on_the_clock(judge, hero, dated):
    move = wait(judge, 14)
    entry = dated(judge, hero)
    assert f"“{reading.gist_of(judge, entry)}” Undo that first" in refusal(undo, judge, move)

    undo(seat=judge, entry_id=entry.pk)
    undo(seat=judge, entry_id=move.pk)
    assert f"“{reading.gist_of(judge, move)}” Redo that first" in refusal(redo, judge, entry)

    redo(seat=judge, entry_id=move.pk)
    assert not redo(seat=judge, entry_id=entry.pk).undone_by


def test_a_payment_rests_on_the_month_that_passed(judge, hero):
    borrow(judge, hero)
    move = wait(judge, 31)
    pay_loan(seat=judge, character_id=hero.pk, loan_id=hero.loans.get().pk, die=100)
    assert "a loan payment" in refusal(undo, judge, move)


def test_a_move_is_not_redone_under_what_was_dated_without_it(judge, hero):
    move = wait(judge, 14)
    undo(seat=judge)
    exert(judge, hero)
    assert "stands in the way" in refusal(redo, judge, move)


def test_nothing_dated_is_redone_after_the_clock_has_moved_on(judge, hero):
    use = exert(judge, hero)
    undo(seat=judge)
    move = wait(judge, 14)
    assert reading.gist_of(judge, move) in refusal(redo, judge, use)


def test_a_fights_turn_moves_the_clock_too(judge, hero):
    scene = Scene(judge)
    scene.add(make_character(judge, "Thug", kind="npc"))
    scene.do(actions.Advance())
    turn = scene.do(actions.NewTurn()).entry
    borrow(judge, hero)
    assert "Boat" in refusal(undo, judge, turn)


def test_a_move_is_undone_past_what_has_no_date(judge, hero):
    move = wait(judge, 14)
    adjust_karma(seat=judge, character_id=hero.pk, amount=5)
    roll(seat=judge, character_id=hero.pk, order=RollOrder(attempt=Try(trait="agility")))
    make_character(judge, "Petrel")
    undo(seat=judge, entry_id=move.pk)
    assert Campaign.objects.get().clock == 0


class Team:
    """Petrel has founded a pool, and Rivet has joined it. Each has 200 Karma."""

    def __init__(self, judge, player, **build):
        self.judge = judge
        self.petrel = make_character(judge, "Petrel", karma=200, **build)
        self.rivet = make_character(player, "Rivet", karma=200, **build)
        self.pool = pools.found_pool(seat=judge, character_id=self.petrel.pk, name="Watch")
        self.join = self.do(pools.join_pool, self.rivet, player, pool_id=self.pool.pk)

    def do(self, service, hero, seat=None, **arguments):
        service(seat=seat or self.judge, character_id=hero.pk, **arguments)
        return latest(self.judge)


@pytest.fixture
def team(judge, player):
    return Team(judge, player)


def test_a_gift_rests_on_the_givers_joining(judge, team):
    gift = team.do(pools.give_to_pool, team.rivet, amount=120)
    assert "120" in refusal(undo, judge, team.join)
    undo(seat=judge)
    undo(seat=judge, entry_id=team.join.pk)
    assert "Redo that first" in refusal(redo, judge, gift)


def test_a_join_is_undone_past_what_other_members_did(judge, team):
    team.do(pools.give_to_pool, team.petrel, amount=120)
    team.do(pools.join_pool, make_character(judge, "Wren"), pool_id=team.pool.pk)
    undo(seat=judge, entry_id=team.join.pk)
    assert standing_of(team.rivet).pool is None


def test_a_leavers_share_rests_on_the_balance_and_the_members(judge, team):
    team.do(pools.give_to_pool, team.petrel, amount=100)
    gift = team.do(pools.give_to_pool, team.petrel, amount=20)
    wren = make_character(judge, "Wren")
    team.do(pools.join_pool, wren, pool_id=team.pool.pk)
    archiving = team.do(set_archived, wren, archived=True)
    leaving = team.do(pools.leave_pool, team.petrel)
    for entry in (gift, team.join, archiving):
        assert reading.gist_of(judge, leaving) in refusal(undo, judge, entry)


def test_a_player_is_told_of_a_public_obstacle(judge, player, team):
    gift = team.do(pools.give_to_pool, team.rivet, player, amount=20)
    leaving = team.do(pools.leave_pool, team.petrel)
    assert f"“{reading.gist_of(player, leaving)}” Ask the Judge." in refusal(undo, player, gift)


def test_a_player_is_not_told_of_a_secret_obstacle(judge, player, team):
    gift = team.do(pools.give_to_pool, team.rivet, player, amount=20)
    leaving = team.do(pools.leave_pool, team.petrel)
    leaving.audience = 0
    leaving.save()
    assert refusal(undo, player, gift) == "That has been changed again since. Ask the Judge."


def test_an_approved_draw_rests_on_the_rule(judge, team):
    team.do(pools.give_to_pool, team.petrel, amount=100)
    rule = team.do(pools.set_rule, team.rivet, rule="approval")
    team.do(pools.ask_to_draw, team.petrel, amount=30)
    assert "30" in refusal(undo, judge, rule)


def test_a_leaders_going_rests_on_the_other_leaders(judge, player):
    team = Team(judge, player, talents=["Leadership"])
    first = team.do(set_archived, team.rivet, archived=True)
    team.do(set_archived, team.petrel, archived=True)
    assert "Petrel is archived" in refusal(undo, judge, first)


def test_an_overdraft_names_the_spending_and_a_ledger_names_what_was_undone(judge, hero):
    adjust_karma(seat=judge, character_id=hero.pk, amount=500, reason="Saved the ferry")
    award = latest(judge)
    adjust_karma(seat=judge, character_id=hero.pk, amount=-499)
    assert "“Rivet loses 499 Karma.”" in refusal(undo, judge, award)
    undo(seat=judge)
    undo(seat=judge)
    redo(seat=judge, entry_id=award.pk)
    reasons = hero.karma.postings.order_by("-pk").values_list("reason", flat=True)
    assert list(reasons[:2]) == ["Redone: Saved the ferry", "Undone: Saved the ferry"]


def remove(judge, seat):
    remove_member(seat=judge, member_id=Membership.objects.get(user=seat.user).pk)


@pytest.mark.parametrize("account_closed", [False, True])
def test_a_hero_does_not_go_back_to_a_player_who_is_gone(judge, player, hero, account_closed):
    heir = make_seat(campaign=judge.campaign)
    hand_over(seat=judge, character_id=hero.pk, player=heir.user.username)
    handing = latest(judge)
    remove(judge, player)
    if account_closed:
        player.user.delete()
    assert "who is no longer in this campaign" in refusal(undo, judge, handing)


def test_a_hand_over_is_not_redone_to_a_player_who_is_gone(judge, hero):
    heir = make_seat(campaign=judge.campaign, user__username="heir")
    hand_over(seat=judge, character_id=hero.pk, player="heir")
    handing = undo(seat=judge)
    remove(judge, heir)
    assert "heir, who is no longer" in refusal(redo, judge, handing)


def test_a_hero_is_not_made_again_for_a_player_who_is_gone(judge, player, hero):
    made = undo(seat=judge)
    remove(judge, player)
    assert "player, who is no longer" in refusal(redo, judge, made)


def test_an_obstacle_that_cannot_be_undone_says_so(judge, hero):
    heir = make_seat(campaign=judge.campaign, user__username="heir")
    hand_over(seat=judge, character_id=hero.pk, player="heir")
    handing = latest(judge)
    remove(judge, heir)
    assert refusal(undo, judge, handing).endswith("That cannot be undone.")


def test_a_hero_on_offer_does_not_go_back_to_a_player(judge, hero):
    hand_over(seat=judge, character_id=hero.pk, player="")
    handing = latest(judge)
    set_offered(seat=judge, character_id=hero.pk, offered=True)
    assert "Withdraw the offer" in refusal(undo, judge, handing)
