"""The odds bar and the Karma question, as the sheet and the tracker both show them."""

from collections.abc import Mapping
from dataclasses import dataclass

from campaigns.journal.lines import Badge
from characters.rolls.sentences import badge_of
from rules.feats import Feat, Roll
from rules.karma import STAKE, Offer
from rules.table import BANDS, Color, color_of
from rules.wording import feat_text


@dataclass(frozen=True)
class Band:
    color: Color
    label: str
    rolls: str
    percent: int


@dataclass(frozen=True)
class Odds:
    feat: Feat
    bands: list[Band]
    working: str
    chance: int


def odds_of(feat: Feat, what: str, labels: Mapping[Color, str] | None = None) -> Odds:
    faces: dict[Color, list[int]] = {}
    for die in range(1, 101):
        faces.setdefault(color_of(feat.column, feat.total(die)), []).append(die)
    bands = [
        Band(color, (labels[color] if labels else color).capitalize(), _span(dice), len(dice))
        for color, dice in faces.items()
    ]
    working = f"{what} {feat_text(feat).removesuffix(f' = {feat.column.label}')}"
    # With no shift, the rank is the column, which is shown beside this.
    return Odds(feat, bands, working if feat.shifts else what, feat.chance())


def _span(dice: list[int]) -> str:
    if len(dice) == 1:
        return f"{dice[0]:02}"
    return f"{dice[0]:02}+" if dice[-1] == 100 else f"{dice[0]:02}–{dice[-1]:02}"


@dataclass(frozen=True)
class Purchase:
    color: Color
    cost: int
    label: str
    advised: bool
    """The cheapest one that succeeds."""
    pooled: int
    """What it would draw from the team's pool."""


@dataclass(frozen=True)
class KarmaChoice:
    badge: Badge | None
    verdict: str
    purchases: list[Purchase]


def karma_choice(
    roll: Roll, offers: tuple[Offer, ...], labels: Mapping[Color, str] | None = None, *, own: int
) -> KarmaChoice:
    """`own` is the Karma left after the stake, apart from any pool."""
    need = roll.feat.need
    enough = next((offer for offer in offers if need.met_by(offer.color)), None)
    short = BANDS[roll.feat.column][need.color or Color.GREEN].start - roll.total
    verdict = "That succeeds as it is." if roll.success else f"Short by {short}."
    purchases = [
        Purchase(
            offer.color,
            offer.cost,
            f"{offer.color.capitalize()}{f' ({labels[offer.color]})' if labels else ''}",
            advised=offer is (enough or offers[0]),
            pooled=max(offer.cost - STAKE - own, 0),
        )
        for offer in offers
    ]
    return KarmaChoice(badge_of(roll), verdict, purchases)
