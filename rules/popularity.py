"""What the city thinks: the things that move Popularity, for the identity that acted."""

import msgspec
from msgspec.structs import replace

from rules.build import Build, Identity
from rules.errors import RuleError
from rules.favors import POPULARITY_AS
from rules.ranks import MAX_SCORE
from rules.stats import Stat
from rules.wording import signed

IDENTITIES = (Identity.HERO, Identity.CIVILIAN)


class Repute(msgspec.Struct, frozen=True):
    key: str
    label: str
    amount: int | None = None
    in_words: str = ""
    """Where the change depends on the score."""

    @property
    def figure(self) -> str:
        return self.in_words if self.amount is None else signed(self.amount)


VILLAIN = Repute("villain", "Beat a costumed villain", 2)
SEEN_RESCUING = Repute("rescue", "Seen saving lives", 2)
BEATEN = Repute("beaten", "Beaten in public", -5)
ACCUSED = Repute("accused", "Accused of a crime", in_words="loses half")
CONVICTED = Repute("convicted", "Convicted", in_words="down to 0")
EXPOSED = Repute("exposed", "Secret identity exposed", in_words="the lower score")

REPUTES = {
    repute.key: repute
    for repute in (
        VILLAIN,
        SEEN_RESCUING,
        Repute("charity", "Charity in the news", 1),
        Repute("cleared", "Cleared of a charge", 10),
        BEATEN,
        Repute("press", "Attacked by the press", -5),
        ACCUSED,
        CONVICTED,
        EXPOSED,
    )
}

Scores = dict[Identity, int]


def scores_of(build: Build) -> Scores:
    return {identity: build.score(POPULARITY_AS[identity]) for identity in IDENTITIES}


def with_scores(build: Build, scores: Scores) -> Build:
    """The hero's score is the sheet's Popularity, so an edit of that goes on moving it."""
    halves = {half: n for half, n in build.secondaries.items() if half is not Stat.PRIMARY_IDENTITY}
    halves[Stat.SECONDARY_IDENTITY] = scores[Identity.CIVILIAN]
    return replace(build, popularity=scores[Identity.HERO], secondaries=halves)


def moved(
    scores: Scores, identity: Identity, repute: Repute | None, amount: int | None = None
) -> Scores:
    """`amount` takes the place of the usual change. Disgrace never improves a bad name."""
    score = scores[identity]
    if amount is None and repute is EXPOSED:
        return dict.fromkeys(scores, min(scores.values()))
    if amount is None and repute in (ACCUSED, CONVICTED):
        amount = -(max(score, 0) // (2 if repute is ACCUSED else 1))
    elif amount is None and repute:
        amount = repute.amount
    if amount is None:
        raise RuleError("Give an amount.", field="amount")
    return scores | {identity: max(-MAX_SCORE, min(score + amount, MAX_SCORE))}
