"""What is pinned at the foot of every page: whatever waits for this seat, and its last result."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import dropwhile

from django.urls import reverse
from django.utils import timezone

from campaigns.journal import reading
from campaigns.journal.lines import Line
from campaigns.seats import Seat
from characters.calls.selectors import Prompt, prompt_for
from characters.inquiries.models import Inquiry
from characters.inquiries.selectors import question_for_judge, unread_answer
from characters.models import Character
from characters.notices.models import Notice
from characters.rolls.selectors import KarmaQuestion, karma_question
from combat.access import nearest_encounter, running_encounters
from combat.models import Encounter
from combat.table import Table, watch_table
from combat.tracker.page import fighters_of, unit_to_play
from combat.tracker.questions import Asking, asking
from rules.combat.order import queue
from rules.combat.state import Fighter, Phase
from rules.harm.vitals import State
from stories.handouts.selectors import just_given
from stories.notes.models import Note
from uhweb.pages.stirrings import Stirrings, stirrings_in

_STILL_NEWS = timedelta(minutes=30)
_LINES_OF_NEWS = 4


@dataclass
class Dock:
    fight_url: str
    tabs: list[tuple[str, str]] = field(default_factory=list)
    asking: Asking | None = None
    question: KarmaQuestion | None = None
    dying: Fighter | None = None
    prompt: Prompt | None = None
    call: str = ""
    urgent: bool = False
    last: Line | None = None
    sequel: list[Line] = field(default_factory=list)
    """What came of it, such as a stun."""
    rolled_at: datetime | None = None
    """When `last` came about, if it was this user's own doing."""
    notice: Notice | None = None
    inquiry: Inquiry | None = None
    """For the Judge to answer."""
    answered: Inquiry | None = None
    handout: Note | None = None
    """Just given to this player."""
    fighting: bool = False
    """A player has someone in the fight, and so may be called on."""
    on_tracker: bool = False
    """The page has a log of its own."""
    in_sight: bool = False
    """The call is to a panel on this very page, so it is only spoken."""

    def keep_the_newest(self, notice: Notice | None) -> None:
        """One thing to read at a time. The rest wait their turn, and all wait for a question."""
        if self.asking or self.question or self.prompt:
            self.handout = notice = None
        elif notice and self.handout:
            if notice.created_at > self.handout.time:
                self.handout = None
            else:
                notice = None
        self.notice = notice
        time = notice.created_at if notice else self.handout.time if self.handout else None
        if time and not (self.rolled_at and self.rolled_at > time):
            self.last = None

    @property
    def summons(self) -> str:
        """For the tab's title, while the table waits for this player."""
        return "Your answer" if self.asking else self.call if self.urgent else ""

    @property
    def pressing(self) -> bool:
        call = self.call and not self.in_sight
        waiting = self.asking or self.question or self.dying or self.prompt or call
        return bool(waiting or self.inquiry or self.answered or self.handout)


def dock_for(seat: Seat, shown: Table | None) -> Dock:
    """`shown` is the fight that the page itself is about, if it is a tracker."""
    campaign = seat.campaign
    now = stirrings_in(campaign)
    heroes = now.heroes_of(seat)
    table = shown if shown and _in_play(shown.encounter) else _fight_in_progress(seat, now, heroes)
    fight = table.encounter if table else shown.encounter if shown else nearest_encounter(seat)
    if fight and not table and _in_play(fight):
        table = watch_table(fight, campaign)
    dock = Dock(fight.get_absolute_url() if fight else reverse("encounters", args=[campaign.pk]))
    if table and not (seat.is_judge and table is shown):
        _add_fight(dock, seat, table)
    dock.on_tracker = shown is not None
    dock.in_sight = dock.in_sight and table is shown
    if table and table is not shown and table.fight.turn:
        dock.call = dock.call or f"{table.encounter.name}: turn {table.fight.turn}"
    dock.question = next(filter(None, map(karma_question, heroes)), None)
    dock.prompt = prompt_for(seat) if any(hero.pk in now.summoned for hero in heroes) else None
    dock.inquiry = question_for_judge(seat) if now.inquiring else None
    if inquiring := now.inquiring.intersection(hero.pk for hero in heroes):
        dock.answered = unread_answer(seat, inquiring)
    dock.handout = just_given(seat)
    if not dock.on_tracker:
        _add_last_result(dock, seat, now, heroes)
    fighting = {row.character_id for row in table.rows.values()} if table else set()
    hero = next((hero for hero in heroes if hero.pk in fighting), heroes[0] if heroes else None)
    first = (
        ("Sheet", hero.get_absolute_url())
        if hero
        else ("Roster", reverse("roster", args=[campaign.pk]))
    )
    dock.tabs = [first, ("Fight", dock.fight_url), ("Campaign", campaign.get_absolute_url())]
    if campaign.is_personal:
        dock.tabs = [("Heroes", reverse("roster", args=[campaign.pk])), ("Home", reverse("home"))]
    return dock


def _in_play(encounter: Encounter) -> bool:
    """An attack made before the first turn can ask a question too."""
    return encounter.running or bool(encounter.pending and not encounter.paused)


def _fight_in_progress(seat: Seat, now: Stirrings, heroes: list[Character]) -> Table | None:
    fights = now.running
    if heroes and len(fights) > 1:
        mine = {"combatants__character__in": heroes, "combatants__present": True}
        fights = list(running_encounters(seat).filter(**mine)[:1]) or fights
    return watch_table(fights[0], seat.campaign) if fights else None


def _add_fight(dock: Dock, seat: Seat, table: Table) -> None:
    question, mine = asking(seat, table), fighters_of(seat, table)
    if seat.is_judge:
        if question:
            dock.call = f"{table.encounter.name}: waiting for {question.waiting_for}"
        return
    dock.fighting = bool(mine)
    dock.asking = question if question and question.mine else None
    dying = (f for f in mine if f.vitals.state is State.DYING and not f.vitals.death_due)
    dock.dying = next(dying, None)
    following = queue(table.fight, public=True)[1:2]
    if (unit := unit_to_play(seat, table)) and not question:
        turn = unit[0].turn
        dock.urgent, dock.in_sight = not turn.holding, True
        dock.call = (
            "You are holding an action" if turn.holding else f"Your turn, {unit[0].who.name}"
        )
        if table.fight.phase is Phase.DECLARE:
            dock.urgent = turn.declared is None
            dock.call = "Declare your action" if dock.urgent else ""
    elif following and any(fighter in mine for fighter in following[0]):
        dock.call = "You are up next"
    elif doomed := next((f for f in mine if f.vitals.state is State.DYING), None):
        dock.call = f"{doomed.who.name} is at death’s door. The Judge has the last word."


def _add_last_result(dock: Dock, seat: Seat, now: Stirrings, heroes: list[Character]) -> None:
    latest = now.latest_entries(seat) if heroes else {}
    entries = (latest[hero.pk] for hero in heroes if hero.pk in latest)
    entry = max(entries, key=lambda each: each.sequence, default=None)
    if entry is None or entry.created_at < timezone.now() - _STILL_NEWS:
        return
    names, lines = {hero.name for hero in heroes}, reading.story_of(seat, entry).lines
    result = list(
        dropwhile(lambda line: not (line.badge and names.intersection(line.words)), lines)
    )
    if result:
        dock.last, *dock.sequel = result[:_LINES_OF_NEWS]
        dock.rolled_at = entry.created_at if seat.is_user(entry.actor_id) else None
