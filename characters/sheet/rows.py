"""A build laid out as the rows of a sheet."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace

from characters.editing.wording import facts_of, title_of
from characters.faces import icon_for_power
from characters.story.links import Link
from characters.stunts.effects import as_learned
from characters.switches import SwitchLine
from rules.build import ITEM_TYPES, Build, Item, Power
from rules.catalogs import CATALOGS
from rules.descriptions import ability_text, describe_item, score_text
from rules.editions import Edition
from rules.harm.vitals import Body
from rules.playable import played_stats
from rules.ranks import Rank
from rules.stats import ABBREVIATIONS, HALVES, Stat

_SHORT_LINE = 48
"""The characters that surely fit in the two lines of a closed row on a phone."""
_CATALOG_OF = {kind: CATALOGS[key] for key, kind in ITEM_TYPES.items()}


@dataclass(frozen=True)
class Score:
    key: str
    label: str
    code: str
    number: int
    rank: Rank

    @property
    def abbreviation(self) -> str:
        return ABBREVIATIONS[Stat(self.key).primary]


@dataclass(frozen=True)
class AbilityRow:
    primary: Score
    both_halves: list[Score]
    is_split: bool
    surges: list[str]
    """Where it or a half is hyperkinetic: the edition's notation, and what sets it off."""
    usually: int | None = None
    """Where a power or a wound has changed the score for now."""

    @property
    def halves(self) -> list[Score]:
        """Empty unless the ability is split: an unsplit half rolls as its primary does."""
        return self.both_halves if self.is_split else []


def as_wounded(body: Body) -> Build:
    """With any Endurance that has been lost taken off it and its halves."""
    build = body.profile.build

    def now(scores: dict[Stat, int]) -> dict[Stat, int]:
        return scores | {s: body.number(s) for s in scores if s.primary is Stat.ENDURANCE}

    return replace(build, abilities=now(build.abilities), secondaries=now(build.secondaries))


def ability_rows(
    build: Build,
    stats: tuple[Stat, ...],
    edition: Edition,
    resting: Build | None = None,
    written: Build | None = None,
) -> list[AbilityRow]:
    """During a surge, a hyperkinetic rank is still written as the `resting` build has it."""

    def score(stat: Stat) -> Score:
        label, code = edition.full_name(stat), edition.half_code(stat)
        return Score(stat.value, label, code, build.score(stat), build.rank(stat))

    def surge(stat: Stat) -> str:
        half = edition.half_code(stat) if stat.is_half else ""
        marked = f"{half} {ability_text(resting or build, stat, edition)}".strip()
        return ": ".join(filter(None, [marked, build.hyperkinetic[stat]]))

    return [
        AbilityRow(
            score(stat),
            [score(half) for half in played_stats(edition, HALVES[stat])],
            build.is_split(stat),
            [surge(surging) for surging in build.hyperkinetic if surging.primary is stat],
            written.score(stat) if written and written.score(stat) != build.score(stat) else None,
        )
        for stat in stats
    ]


@dataclass(frozen=True)
class UseLine:
    id: str
    label: str


@dataclass(frozen=True)
class ItemLine:
    item: Item
    title: str
    lines: list[str]
    """What it does, and what else is recorded of it."""
    marked: str
    """A hyperexhaustive or hyperkinetic power's rank, in the edition's notation."""
    switches: list[SwitchLine] = field(default_factory=list)
    uses: list[UseLine] = field(default_factory=list)
    """What it can do outside a fight."""
    state: str = ""
    """Such as `Borrowed`."""
    told: list[str] | None = None
    """The lines for a screen, where they differ from those for paper."""
    refillable: bool = False
    """Some of its limited uses are spent."""
    link: Link | None = None
    """Whoever a contact stands for."""

    @property
    def icon(self) -> str:
        return icon_for_power(self.item)

    @property
    def in_view(self) -> list[str]:
        """A row shows only its first line until asked."""
        return (self.told or self.lines)[:1]

    @property
    def opens(self) -> bool:
        """Whether it has more to say than a closed row shows."""
        said = [*(self.told or self.lines), *filter(None, [self.item.note])]
        return len(said) > 1 or any(len(line) > _SHORT_LINE or "\n" in line for line in said)

    @property
    def folded(self) -> list[str]:
        return (self.told or self.lines)[len(self.in_view) :]

    @property
    def ranked(self) -> bool:
        return isinstance(self.item, Power) and not self.item.rankless


def item_rows(
    items: Iterable[Item], edition: Edition, resting: Build | None = None
) -> list[ItemLine]:
    usual = {power.id: power.number for power in resting.powers} if resting else {}
    return [
        ItemLine(
            item,
            title_of(item),
            [
                *(describe_item(as_learned(item), edition) or _catalog_line(item)),
                *facts_of(item, edition),
            ],
            score_text(usual.get(item.id, item.number), item.conditional, edition)
            if isinstance(item, Power) and item.conditional
            else "",
        )
        for item in items
    ]


def _catalog_line(item: Item) -> list[str]:
    entry = _CATALOG_OF[type(item)].find(item.origin_name)
    return [entry.summary] if entry and not item.note else []
