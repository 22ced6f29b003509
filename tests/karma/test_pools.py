from contextlib import suppress
from random import Random

import pytest
from django.db.models import Sum

from campaigns.errors import Refusal
from campaigns.journal.undo import redo, undo
from campaigns.services import personal_seat
from characters.karma import pools
from characters.karma.services import set_aside
from characters.models import KarmaAccount
from characters.rolls.services import RollOrder, roll, rolled_in
from characters.waiting import waiting_for
from rules.errors import RuleError
from rules.tries import Try
from tests.backups.round_trip import assert_its_file_comes_back
from tests.factories import make_character
from tests.karma.downtime import Books
from tests.threads import at_once


@pytest.fixture
def team(hero):
    """Two members with 10 Karma each, and 30 in the pool."""
    rivet, petrel = hero(karma=40), hero("Petrel", karma=10)
    rivet.post("pool", name="Fund")
    rivet.post("pool/gifts", amount=30)
    petrel.join(rivet)
    return rivet, petrel


def declare(member, die=10):
    """On Good, green starts at 46."""
    return member.post("rolls", trait="strength", karma=True, die=die)


def test_a_roll_spends_own_karma_and_then_the_pools(team):
    rivet, _ = team
    assert rivet.post("rolls/karma", roll=declare(rivet)["id"], color="green")["success"]
    assert rivet.karma == (0, 4, 0)


def test_the_second_member_to_draw_the_last_points_is_told_and_loses_nothing(team):
    rivet, petrel = team
    first, second = declare(rivet), declare(petrel)
    rivet.post("rolls/karma", roll=first["id"], color="green")
    message = petrel.refused("rolls/karma", roll=second["id"], color="green")
    assert message == "That takes 26 more Karma. Petrel has 0, and Fund has 4 left."
    assert petrel.post("rolls/karma", roll=second["id"], color="white")["success"] is False
    assert petrel.karma == (0, 4, 0)


@pytest.mark.django_db(transaction=True)
def test_of_members_drawing_the_last_points_at_the_same_moment_one_gets_them(judge):
    heroes = [make_character(judge, name, karma=0) for name in "BCDE"]
    giver = {"seat": judge, "character_id": make_character(judge, karma=10).pk}
    pool = pools.found_pool(name="Fund", **giver)
    pools.give_to_pool(amount=10, **giver)
    for each in heroes:
        pools.join_pool(seat=judge, character_id=each.pk, pool_id=pool.pk)
    order = RollOrder(attempt=Try(trait="strength"), karma=True)

    def draws(member):
        try:
            return bool(roll(seat=judge, character_id=member.pk, order=order))
        except RuleError:
            return False

    assert sum(at_once(draws, heroes)) == 1
    assert KarmaAccount.objects.aggregate(all=Sum("balance"))["all"] == 0


def test_a_guarded_pool_pays_only_what_the_judge_approved(team, api, judge, player):
    rivet, _ = team
    rivet.send("patch", "pool", rule="approval")
    rivet.post("pool/draw", amount=28)
    assert rivet.get("standing")["drawable"] == 0
    assert [text for text, _ in waiting_for(judge)] == ["Rivet asks to draw 28 Karma from Fund."]
    assert waiting_for(player) == []
    rivet.by(api(judge)).send("patch", "pool/draw", approve=True)
    rivet.post("rolls/karma", roll=declare(rivet)["id"], color="green")
    assert (rivet.karma, rivet.get("standing")["drawable"]) == ((0, 4, 0), 2)


def test_only_the_judge_opens_a_guarded_pool_or_lets_a_share_leave_it(
    team, api, web, judge, player
):
    rivet, petrel = team
    rivet.send("patch", "pool", rule="approval")
    assert "Only the Judge" in rivet.refused("pool", 403, "patch", rule="freely")
    assert "Ask the Judge" in petrel.refused("pool", 403, "delete")
    page = web(player).get(f"/characters/{rivet.id}/ledger/").text
    assert "take Rivet out with a share of 15" in page
    assert "Leave with" not in page
    petrel.by(api(judge)).send("delete", "pool")
    rivet.by(api(judge)).send("patch", "pool", rule="freely")
    assert (petrel.karma, rivet.get("standing")["drawable"]) == ((25, None, 0), 15)


def test_nobody_is_kept_in_a_guarded_pool_that_is_empty_or_has_no_judge(hero, api, player):
    rivet = hero()
    rivet.post("pool", name="Fund", rule="approval")
    assert rivet.send("delete", "pool")["pool"] is None
    moth = Books(api(player), make_character(personal_seat(user=player.user), "Moth", karma=9))
    moth.post("pool", name="Fund", rule="approval")
    moth.post("pool/gifts", amount=9)
    assert moth.send("delete", "pool")["karma"] == 9


@pytest.fixture
def pooled_bout(team, bout, api, player):
    """A third member, with no Karma of their own, in a fight. The pool holds 60."""
    fighter = Books(api(player), bout.sheets[bout.rivet])
    fighter.join(team[0])
    fighter.post("pool/gifts", amount=30)
    bout.start(first=bout.rivet)
    return bout, fighter, bout.attack(karma=True, dice={"defense": 1, "attack": 20})["question"]


def test_a_fight_draws_on_the_pool_and_undo_gives_it_back(pooled_bout):
    bout, fighter, question = pooled_bout
    assert fighter.karma == (0, 50, 0)
    assert bout.answer(question, choice="green")["effect"] == "hit"
    assert fighter.karma == (0, 34, 0)
    bout.undo()
    assert fighter.karma == (0, 60, 0)


def test_a_pool_drained_during_a_fights_question_leaves_it_open(pooled_bout, team):
    bout, fighter, question = pooled_bout
    petrel = team[1]
    petrel.post("rolls/karma", roll=declare(petrel, die=1)["id"], color="green")
    assert "Fund has 15 left" in bout.answer(question, choice="green", expect=400)["choice"][0]
    assert bout.answer(question, choice="white")["effect"] == "miss"
    assert fighter.karma == (0, 15, 0)


def test_a_leaver_takes_an_equal_share_and_the_last_takes_the_rest(team):
    rivet, petrel = team
    rivet.post("pool/gifts", amount=1)
    petrel.send("delete", "pool")
    assert (petrel.karma, rivet.karma) == ((25, None, 0), (9, 16, 0))
    rivet.send("delete", "pool")
    assert rivet.karma == (25, None, 0)


def test_a_loss_reaches_the_pool_and_a_killing_spares_only_the_advancement_pool(team, award):
    rivet, petrel = team
    rivet.post("advancement-pool", amount=5)
    award(amount=-12, characters=[petrel.id])
    assert petrel.karma == (0, 28, 0)
    award(deed="killing", characters=[rivet.id])
    assert rivet.karma == (0, 0, 5)


def test_leadership_adds_fifty_that_cannot_be_carried_off_or_renewed(team, hero, award):
    rivet, _ = team
    leader = hero("Captain", karma=0, talents=["Leadership"])
    leader.join(rivet)
    assert rivet.karma[1] == 80
    award(amount=-60, characters=[leader.id])
    leader.send("delete", "pool")
    assert (leader.karma[0], rivet.karma[1]) == (0, 0)
    leader.join(rivet)
    assert rivet.karma[1] == 20


def test_no_roll_touches_the_advancement_pool(hero):
    rivet = hero(karma=500)
    rivet.post("advancement-pool", amount=495)
    assert "there is 5" in rivet.refused("rolls", trait="strength", karma=True)
    assert rivet.refused("advancement-pool", amount=6) == "There is only 5 Karma to move."


@pytest.mark.parametrize("seed", range(4))
def test_karma_is_conserved_across_pools_rolls_undo_and_redo(judge, seed):
    random = Random(seed)
    heroes = [make_character(judge, name, karma=100) for name in "ABC"]
    made = judge.campaign.entries.count()

    def entries(**filters):
        return judge.campaign.entries.filter(sequence__gt=made, undoable=True, **filters)

    def some(rows):
        return random.choice([row.pk for row in rows] or [heroes[0].pk])

    def reverse(how, undone):
        if rows := list(entries(undone_by__isnull=not undone).order_by("sequence")):
            how(seat=judge, entry_id=some(rows[-4:]))

    staked = RollOrder(attempt=Try(trait="strength"), karma=True, die=100)
    moves = [
        lambda who: pools.found_pool(name=random.choice("XY"), **who),
        lambda who: pools.join_pool(pool_id=some(pools.open_pools(judge)), **who),
        lambda who: pools.give_to_pool(amount=random.randint(1, 100), **who),
        lambda who: pools.give_to_pool(amount=random.randint(1, 30), **who),
        lambda who: pools.set_rule(rule=random.choice(["freely", "approval"]), **who),
        lambda who: pools.ask_to_draw(amount=random.randint(1, 30), **who),
        lambda who: pools.leave_pool(**who),
        lambda who: set_aside(amount=random.randint(1, 30), **who),
        lambda who: roll(order=staked, **who),
        lambda who: reverse(undo, undone=False),
        lambda who: reverse(redo, undone=True),
    ]
    for _ in range(80):
        with suppress(RuleError):
            random.choice(moves)({"seat": judge, "character_id": random.choice(heroes).pk})
        spent = sum(rolled_in(e).roll.karma for e in entries(rolled=True, undone_by=None))
        accounts = KarmaAccount.objects.annotate(posted=Sum("postings__amount", default=0))
        assert all(account.balance == account.posted for account in accounts)
        assert sum(account.balance for account in accounts) + spent == 300
    assert entries().count() > 15
    assert_its_file_comes_back(judge)


def test_a_gift_that_has_been_spent_cannot_be_undone(team, judge):
    rivet, _ = team
    gift = judge.campaign.entries.get(postings__reason="From Rivet")
    rivet.post("rolls/karma", roll=declare(rivet)["id"], color="green")
    with pytest.raises(Refusal, match="there is only 4"):
        undo(seat=judge, entry_id=gift.pk)
    assert rivet.karma == (0, 4, 0)
