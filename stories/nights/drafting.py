"""From a night's facts to its front page. All that it says is filed under what it rests on."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from uuid import UUID

from campaigns.journal.lines import copied
from campaigns.models import Campaign
from rules.wording import listed
from stories.nights.facts import Bout, Night, night_of
from stories.nights.models import HEADLINE_LENGTH, STORY_LENGTH, Issue, Record, Source
from stories.nights.phrases import Pen, bold, escaped, in_a_sentence, lot, number, plural
from stories.nights.picture import best_moment
from stories.rogues.meetings import Meeting
from stories.rogues.models import Fate
from stories.schemes.events import SchemeStep
from stories.world.events import WorldStep

MOST_FIGHTS = 5
_MOST_NAMED = 4
_WORTH_A_COMPLAINT = 2
"""Things broken."""
_FATES = {Fate.JAILED: "caught", Fate.AT_LARGE: "escaped", Fate.DEAD: "dead"}
_SCHEME_NEWS = {SchemeStep.FOILED: "foiled", SchemeStep.RAN_OUT: "ran_out"}


@dataclass(frozen=True)
class Party:
    """A foe, or some copies of one."""

    meeting: Meeting
    count: int

    @property
    def name(self) -> str:
        name = plural(self.meeting.name) if self.count > 1 else self.meeting.name
        return f"“{name}”" if self.meeting.masked else name

    @property
    def told(self) -> str:
        counted = f"{number(self.count)} " if len(self.meeting.rows) > 1 else ""
        return counted + bold(self.name)


def _parties(bouts: list[Bout], fate: Fate | None = None) -> list[Party]:
    """The named before the henchmen, and the latest fight's first."""
    meetings = (meeting for bout in reversed(bouts) for meeting in bout.meetings)
    parties = (Party(m, m.fates.count(fate) if fate else len(m.rows)) for m in meetings)
    return sorted((p for p in parties if p.count), key=lambda p: len(p.meeting.rows) > 1)


def _many(parties: list[Party]) -> bool:
    return sum(party.count for party in parties) > 1


def _roll_call(parties: list[Party]) -> str:
    others = sum(party.count for party in parties[_MOST_NAMED:])
    more = [f"{number(others)} more"] if others else []
    return listed([party.told for party in parties[:_MOST_NAMED]] + more)


def _team(names: list[str]) -> str:
    return listed(list(map(bold, names))) if 0 < len(names) <= _MOST_NAMED else "the heroes"


@dataclass
class Desk:
    night: Night
    bouts: list[Bout]
    pen: Pen
    sources: list[Source] = field(default_factory=list)

    def cite(self, entry: UUID | None, text: str, *names: str) -> str:
        """The text, and each of these names wherever it stands, rest on that entry."""
        self.sources += (Source(words, entry) for words in names or [text] if entry)
        return text

    def headline(self) -> str:
        """The biggest news first."""
        bouts, caught = self.bouts, _parties(self.bouts, Fate.JAILED)
        saved = sum(bout.saved for bout in bouts)
        if bouts and bouts[-1].lost:
            return self._about("defeat", _parties(bouts[-1:]))
        if unmaskings := [each for bout in bouts for each in bout.unmaskings]:
            entry, alias, name = unmaskings[-1]
            return self.cite(entry, self.pen.headline("unmasked", alias=copied(alias), foe=name))
        if SchemeStep.RAN_OUT in self._scheme_steps():
            return self.pen.headline("ran_out")
        if saved and caught:
            return self._about("saved_and_caught", caught, count=number(saved))
        if caught:
            return self._about("caught", caught)
        if saved:
            hero = max(bouts, key=lambda bout: bout.saved).rescuers[0]
            return self.pen.headline("saved", many=saved > 1, count=number(saved), hero=hero)
        return self._lesser_headline()

    def _lesser_headline(self) -> str:
        if SchemeStep.FOILED in self._scheme_steps():
            return self.pen.headline("foiled")
        for fate in (Fate.DEAD, Fate.AT_LARGE):
            if parties := _parties(self.bouts, fate):
                return self._about(_FATES[fate], parties)
        unfinished = any(not bout.ending for bout in self.bouts)
        quiet = "inquiry" if self.night.clues or self.night.leads else "quiet"
        return self.pen.headline("cliffhanger" if unfinished else quiet)

    def _about(self, key: str, parties: list[Party], **words: str) -> str:
        return self.pen.headline(key, many=parties[0].count > 1, foe=parties[0].name, **words)

    def _scheme_steps(self) -> set[SchemeStep]:
        return {event.step for _, event in self.night.schemes.values()}

    def story(self) -> str:
        fights = ((bout.encounter.name, " ".join(self._fight(bout))) for bout in self.bouts)
        paragraphs = [f"*{escaped(name)}* — {told}" for name, told in fights if told]
        paragraphs += filter(None, [" ".join(self._inquiries())])
        quiet = not paragraphs and not self._scheme_steps() & _SCHEME_NEWS.keys()
        rest = " ".join([*([self.pen.sentence("quiet")] if quiet else []), *self._schemes()])
        return "\n\n".join(filter(None, [*paragraphs, rest]))

    def _fight(self, bout: Bout) -> Iterator[str]:
        say = self.pen.sentence
        for entry, alias, name in bout.unmaskings[:_MOST_NAMED]:
            self.cite(entry, "", name)
            yield say("unmasked", alias=escaped(copied(alias)), foe=bold(name))
        yield from self._outcome(bout)
        if bout.saved:
            people = f"{number(bout.saved)} people" if bout.saved > 1 else "a bystander"
            self.cite(bout.rescues[-1][0], people)
            rescuers = bout.rescuers
            yield say("saved", many=len(rescuers) > 1, heroes=_team(rescuers), people=people)
        for entry, attempt in bout.defused[:1]:
            self.cite(entry, attempt.prop.name)
            yield say(
                "defused", hero=bold(attempt.who.name), thing=f"“{escaped(attempt.prop.name)}”"
            )
        if bout.broken >= _WORTH_A_COMPLAINT:
            yield say("damage")

    def _outcome(self, bout: Bout) -> Iterator[str]:
        say, heroes, foes = self.pen.sentence, _team(bout.heroes), _parties([bout])
        for meeting in bout.meetings:
            self._cite_foe(bout, meeting)
        if foes and (bout.lost or not bout.ending):
            key = "defeat" if bout.lost else "cliffhanger"
            yield say(key, many=len(bout.heroes) != 1, heroes=heroes, foes=_roll_call(foes))
        for fate, key in _FATES.items():
            if (parties := _parties([bout], fate)) and not (bout.lost and fate is Fate.AT_LARGE):
                yield say(key, many=_many(parties), foes=_roll_call(parties), heroes=heroes)

    def _cite_foe(self, bout: Bout, meeting: Meeting) -> None:
        name = meeting.name
        in_sight = next((row for row in meeting.rows if row.present and not row.hidden), None)
        for words in (name, plural(name)):
            self.cite(bout.ending, words)
            if first := self.night.first_named.get(copied(name)):
                self.sources.append(Source(words, first, copied(name)))
            if in_sight:
                self.sources.append(Source(words, foe=in_sight.pk, alias=in_sight.alias))

    def _inquiries(self) -> Iterator[str]:
        """The latest few of each, in the words that the players saw."""
        night, leads = self.night, self.night.leads.items()
        closed = {name: entry for name, (entry, step) in leads if step is WorldStep.CLOSED}
        opened = {name: entry for name, (entry, _) in leads if name not in closed}
        found = {"clues": night.clues, "closed": closed, "leads": opened, "deeds": night.deeds}
        for key, entries in found.items():
            latest = list(entries.items())[-_MOST_NAMED:]
            if things := [f"“{escaped(self.cite(entry, name))}”" for name, entry in latest]:
                told = self.pen.sentence(key, many=len(things) > 1, things=listed(things))
                yield re.sub(r"([.?!]”)\.$", r"\1", told)

    def _schemes(self) -> Iterator[str]:
        for entry, event in self.night.schemes.values():
            if event.step is SchemeStep.CALLED_OFF:
                continue
            key = _SCHEME_NEWS.get(event.step, "ticking")
            self.cite(entry, event.scheme.name)
            yield self.pen.sentence(
                key, scheme=bold(in_a_sentence(event.scheme.name)), time=event.words
            )
            if event.step is SchemeStep.RAN_OUT and event.words:
                yield escaped(self.cite(entry, event.words))

    def names(self) -> Iterator[Source]:
        """For whatever else of the night the Judge may write in."""
        heroes = set(map(copied, self.night.heroes.values()))
        named = self.night.first_named.items()
        return (Source(name, entry, name) for name, entry in named if name not in heroes)


def write_up(campaign: Campaign, issue: Issue) -> Record:
    """Sets the issue's headline and story, and gives what goes with them."""
    night = night_of(campaign, issue.after, issue.through)
    turn = lot(campaign.name) + issue.number + issue.take
    desk = Desk(night, night.bouts[-MOST_FIGHTS:], Pen(turn))
    issue.headline, issue.story = desk.headline()[:HEADLINE_LENGTH], desk.story()[:STORY_LENGTH]
    picture = None
    if best := best_moment(campaign, night, desk.bouts, desk.pen):
        entry, picture = best
        desk.cite(entry, picture.caption)
    sources = dict.fromkeys([*desk.sources, *desk.names()])
    return Record(tuple(sources), picture, tuple(night.gains))
