"""Whatever is undone and redone, in whatever order, the campaign stays one that play can reach."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from django.db import transaction
from django.db.models import Sum
from django.http import Http404
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from msgspec.structs import replace

from campaigns.errors import Refusal
from campaigns.journal.reading import latest_in_effect
from campaigns.journal.undo import redo, undo
from campaigns.members.services import remove_member
from campaigns.models import Entry, Membership, Role
from campaigns.seats import seat_of
from characters import chance
from characters.bodies import load_vitals
from characters.health.services import treat_character
from characters.karma import pools
from characters.karma.models import Pool, Standing
from characters.models import Character, KarmaAccount
from characters.ownership import hand_over
from characters.resources.loans import pay_loan
from characters.resources.models import Loan
from characters.resources.purchases import Purchase, buy
from characters.rolls.services import RollOrder, roll
from rules.errors import RuleError
from rules.harm.treatments import Damage
from rules.loans import DAY
from rules.ranks import Rank
from rules.tries import Try
from tests.backups.round_trip import assert_its_file_comes_back
from tests.factories import CharacterFactory, make_character, make_seat
from tests.rules.hypers import exhausting
from uhweb.clock.passing import Move
from uhweb.clock.services import move_clock

KARMA = 300
POWER = "abcd"
"""An id that a sheet could really hold, since the campaign is exported."""
LEADERSHIP = 50
LEADERS = (1, 2)
PLAYERS = ("ann", "bo")
DAYS_OF_REST = {1: 1, 2: 7, 3: 30}
DEEDS_WORTH_A_FILE = 12

heroes = st.integers(0, 2)
DEEDS = {
    "clock": st.one_of(
        st.tuples(st.just("wait"), st.sampled_from([1, 8, 31])),
        st.tuples(st.sampled_from(["borrow", "pay", "exert", "wound"]), st.just(0)),
    ),
    "pool": st.tuples(st.sampled_from(["give", "give", "join_or_leave"]), heroes),
    "members": st.one_of(
        st.tuples(st.just("hand_over"), heroes, st.sampled_from(PLAYERS), st.booleans()),
        st.tuples(st.just("remove"), st.sampled_from(PLAYERS)),
    ),
}


class Table:
    """Three heroes, two of them leaders, and an empty pool that the first has founded."""

    def __init__(self):
        self.judge = make_seat(role=Role.JUDGE, user__username="judge")
        self.campaign = self.judge.campaign
        ann, bo = (make_seat(campaign=self.campaign, user__username=name) for name in PLAYERS)
        build = exhausting()
        build = replace(build, powers=(replace(build.powers[0], id=POWER),))
        self.heroes = [
            CharacterFactory(seat=ann, name="Rivet", build=build, karma=KARMA),
            make_character(bo, "Petrel", karma=KARMA, talents=["Leadership"]),
            make_character(bo, "Wren", karma=KARMA, talents=["Leadership"]),
        ]
        self.pool = pools.found_pool(**self.on(0), name="Watch")
        self.campaign.entries.update(undoable=False)

    @property
    def seat(self):
        return seat_of(self.judge.user, self.campaign.pk)

    def on(self, hero):
        return {"seat": self.seat, "character_id": self.heroes[hero].pk}

    def members(self):
        inside = set(Standing.objects.filter(pool=self.pool).values_list("character", flat=True))
        return {place for place, hero in enumerate(self.heroes) if hero.pk in inside}

    def loans(self):
        return Loan.objects.filter(present=True).order_by("created_at")

    def wait(self, days):
        move_clock(seat=self.seat, move=Move(days, "days"))

    def borrow(self, hero):
        buy(**self.on(hero), purchase=Purchase(name="Boat", price=Rank.GOOD, loan=True, die=100))

    def pay(self, hero):
        for loan in self.loans()[:1]:
            pay_loan(**self.on(hero), loan_id=loan.pk, die=100)

    def exert(self, hero):
        roll(**self.on(hero), order=RollOrder(attempt=Try(trait=POWER), die=50))

    def wound(self, hero):
        treat_character(**self.on(hero), treatment=Damage(1))

    def give(self, hero):
        pools.give_to_pool(**self.on(hero), amount=60)

    def join_or_leave(self, hero):
        if hero in self.members():
            pools.leave_pool(**self.on(hero))
        else:
            pools.join_pool(**self.on(hero), pool_id=self.pool.pk)

    def hand_over(self, hero, player, lend):
        hand_over(**self.on(hero), player=player, lend=lend)

    def remove(self, player):
        for member in self.campaign.memberships.filter(user__username=player):
            remove_member(seat=self.seat, member_id=member.pk)


class AnyOrder(RuleBasedStateMachine):
    tally = Counter()

    def __init__(self, table):
        super().__init__()
        chance.source = Random(7)
        self.table, self.savepoint = table, transaction.savepoint()
        self.deeds = {}

    def teardown(self):
        try:
            if len(self.deeds) >= DEEDS_WORTH_A_FILE:
                self.tally["files"] += 1
                assert_its_file_comes_back(self.table.seat)
        finally:
            transaction.savepoint_rollback(self.savepoint)

    @rule(deeds=st.one_of(*(st.lists(each, min_size=1, max_size=4) for each in DEEDS.values())))
    def play(self, deeds):
        for name, *arguments in deeds:
            with suppress(Refusal, RuleError, Http404):
                getattr(self.table, name)(*arguments)
            if entry := latest_in_effect(self.table.judge):
                self.deeds.setdefault(entry.pk, (name, *arguments))

    @rule(places=st.lists(st.integers(0, 5), min_size=1, max_size=4))
    def undo_or_redo(self, places):
        """Counting back from the latest deed."""
        for place in places if self.deeds else ():
            entry = Entry.objects.get(pk=list(self.deeds)[-1 - place % len(self.deeds)])
            action = redo if entry.undone_by_id else undo
            try:
                action(seat=self.table.seat, entry_id=entry.pk)
                self.tally[action.__name__] += 1
            except Refusal:
                self.tally[f"{action.__name__} refused"] += 1
            self.everything_adds_up()

    @rule()
    def the_latest_deed_can_be_undone_and_redone(self):
        """Unless someone has been removed, which is for good."""
        entry = latest_in_effect(self.table.judge)
        if entry and self.table.campaign.memberships.count() == 1 + len(PLAYERS):
            undo(seat=self.table.seat, entry_id=entry.pk)
            self.everything_adds_up()
            redo(seat=self.table.seat, entry_id=entry.pk)

    @invariant()
    def everything_adds_up(self):
        standing = set(Entry.objects.filter(undone_by=None).values_list("pk", flat=True))
        deeds = [deed for key, deed in self.deeds.items() if key in standing]
        self.check_the_clock(deeds)
        self.check_the_pool(deeds)
        self.check_the_players()

    def check_the_clock(self, deeds):
        now, taken = 0, []
        for name, value, *_ in deeds:
            now += value * DAY if name == "wait" else 0
            taken += [now] * (name == "borrow")
        assert self.table.seat.campaign.clock == now
        loans = list(self.table.loans())
        assert [loan.taken_at for loan in loans] == taken
        assert all(loan.schedule.due_at(len(loan.payments)) <= now for loan in loans)
        assert not Standing.objects.filter(resources_rolled_at__gt=now).exists()
        vitals = load_vitals(Character.objects.get(pk=self.table.heroes[0].pk).vitals)
        assert vitals.mending is None or vitals.mending.since <= now
        for drain in vitals.hyper.drains if vitals.hyper else ():
            if drain.rested_at is not None:
                assert now < drain.rested_at <= now + DAYS_OF_REST[drain.uses] * DAY

    def check_the_pool(self, deeds):
        """Plays the deeds that stand by the rules, from the start."""
        own, given, members = [KARMA] * 3, 0, {0}
        for name, hero, *_ in deeds:
            if name == "give":
                assert hero in members
                own[hero], given = own[hero] - 60, given + 60
            elif name == "join_or_leave":
                share = given // len(members) if hero in members else 0
                own[hero], given, members = own[hero] + share, given - share, members ^ {hero}
        balances = dict(KarmaAccount.objects.values_list("pk", "balance"))
        bonus = LEADERSHIP if members.intersection(LEADERS) else 0
        assert self.table.members() == members
        assert [balances[hero.karma_id] for hero in self.table.heroes] == own
        assert balances[self.table.pool.account_id] == given + bonus
        assert Pool.objects.get().leadership == bonus
        ledgers = KarmaAccount.objects.annotate(total=Sum("postings__amount", default=0))
        assert dict(ledgers.values_list("pk", "total")) == balances

    def check_the_players(self):
        campaign = self.table.campaign
        seated = {
            None,
            *Membership.objects.filter(campaign=campaign).values_list("user", flat=True),
        }
        for owner, lender in campaign.characters.values_list("owner", "lender"):
            assert {owner, lender} <= seated
            assert lender is None or owner not in (None, lender)


@pytest.mark.system
@pytest.mark.django_db
def test_undo_and_redo_in_any_order():
    table = Table()
    run_state_machine_as_test(
        lambda: AnyOrder(table),
        settings=settings(
            max_examples=40, stateful_step_count=14, suppress_health_check=list(HealthCheck)
        ),
    )
    tried = ("undo", "redo", "undo refused", "redo refused", "files")
    assert min(AnyOrder.tally[key] for key in tried) > 0
