"""The points method: what a build costs, line by line, against the Judge's budget."""

from collections.abc import Iterator

import msgspec

from rules.build import Build, Form, Item, Power, Reward
from rules.catalogs import POWERS, QUIRKS, TALENTS
from rules.catalogs.catalog import Catalog, E
from rules.creation.buying import Bought
from rules.options import Options
from rules.ranks import RANK_BY_LABEL, Rank, rank_of
from rules.stats import ABILITIES, HALVES, Stat
from rules.wording import listed

_STANDING = 2
"""The points for a rank of Resources or Popularity."""


class Cost(msgspec.Struct, frozen=True):
    section: str
    """abilities, powers, forms, standing, talents, contacts, quirks or weaknesses."""
    key: str
    """The ability, or the item's id."""
    label: str
    points: int
    """Negative where it pays."""


class Budget(msgspec.Struct, frozen=True):
    costs: tuple[Cost, ...]
    allowed: int
    over_cap: tuple[str, ...]
    """The names of the scores that are above the rank cap."""
    cap: Rank
    unsettled: tuple[str, ...] = ()
    """What is wrong besides the budget and the cap."""

    @property
    def spent(self) -> int:
        return sum(cost.points for cost in self.costs)

    @property
    def left(self) -> int:
        return self.allowed - self.spent

    @property
    def problems(self) -> list[str]:
        found = list(self.unsettled)
        if self.over_cap:
            named = f"{listed([*self.over_cap])} {'are' if self.over_cap[1:] else 'is'}"
            found.append(f"{named} above the rank cap of {self.cap.label}.")
        if self.left < 0:
            found.append(f"This spends {self.spent} points, and the budget is {self.allowed}.")
        return found


def starting_build() -> Build:
    """An ordinary person, to spend points on."""
    return Build(abilities=dict.fromkeys(ABILITIES, Rank.TYPICAL.standard))


def budget_of(build: Build, options: Options) -> Budget:
    """Of a finished build, whose scores already hold the ranks that its quirks moved."""
    return _budget((*_costs(build), *_ranks_moved(build)), build, options)


def budget_of_bought(bought: Bought, options: Options) -> Budget:
    return _budget(tuple(_costs(bought.paid_for)), bought.build, options, bought.problems)


def _budget(
    costs: tuple[Cost, ...], build: Build, options: Options, unsettled: tuple[str, ...] = ()
) -> Budget:
    cap = options.highest_rank
    over = dict.fromkeys(name for _, name, number in named_scores(build) if rank_of(number) > cap)
    return Budget(costs, options.points_budget, tuple(over), cap, unsettled)


def _costs(build: Build) -> Iterator[Cost]:
    for section in (_scores, _standing, _talents, _drawbacks):
        yield from section(build)


def named_scores(build: Build) -> Iterator[tuple[str, str, int]]:
    """The key, name and number of every ability, half and power, in every form."""
    holders: tuple[Build | Form, ...] = (build, *build.forms)
    for holder in holders:
        where = "" if isinstance(holder, Build) else f" ({holder.name})"
        for stat, number in (holder.abilities | holder.secondaries).items():
            if stat.primary in ABILITIES:
                name = stat.primary.capitalize() + where
                yield stat.value, f"Half of {name}" if stat.is_half else name, number
        yield from ((power.id, power.name, power.number) for power in holder.powers)


def power_cost(power: Power) -> int:
    """Each limitation gave one of its ranks for nothing, or else takes a point off."""
    slots = max((entry.slots for entry in _entries(POWERS, power)), default=1)
    rank = max(power.rank, Rank.GOOD) if power.rankless else power.rank
    points_off = sum(limitation.earns is Reward.POINT for limitation in power.limitations)
    free_ranks = len(power.limitations) - points_off
    return max(max(rank - free_ranks, 1) * slots - points_off, 1)


def _entries(catalog: Catalog[E], item: Item) -> list[E]:
    """The entry that it came from, and any that it was renamed after. The dearer sets its price."""
    return [entry for name in (item.origin_name, item.name) if (entry := catalog.find(name))]


def _rank_paid(build: Build, stat: Stat) -> Rank:
    """A split is free only while one half falls as far as the other rises."""
    halves = sum(build.rank(half) for half in HALVES[stat])
    return max(build.rank(stat), Rank((halves + 1) // 2))


def _scores(build: Build) -> Iterator[Cost]:
    for stat in ABILITIES:
        rank = _rank_paid(build, stat)
        yield Cost("abilities", stat.value, f"{rank.label} {stat.capitalize()}", rank.value)
    for power in build.all_powers():
        yield Cost("powers", power.id, f"{power.rank.label} {power.name}", power_cost(power))
    for form in build.forms:
        changed = build.in_form(form.id)
        gains = (_rank_paid(changed, stat) - _rank_paid(build, stat) for stat in ABILITIES)
        yield Cost("forms", form.id, f"{form.name}'s abilities", sum(max(n, 0) for n in gains))


def _standing(build: Build) -> Iterator[Cost]:
    resources = _rank_paid(build, Stat.RESOURCES)
    entries = filter(None, (TALENTS.find(talent.origin_name) for talent in build.talents))
    given = [RANK_BY_LABEL[entry.least_resources] for entry in entries if entry.least_resources]
    ranks = max(resources - max(given), 0) if given else resources - Rank.TYPICAL
    yield Cost("standing", "resources", f"{resources.label} Resources", ranks * _STANDING)
    identities = (Stat.POPULARITY, Stat.PRIMARY_IDENTITY, Stat.SECONDARY_IDENTITY)
    fame = rank_of(max(0, *map(build.score, identities)))
    yield Cost("standing", "popularity", f"{fame.label} Popularity", fame * _STANDING)


def _talents(build: Build) -> Iterator[Cost]:
    free_contacts = 0
    for talent in build.talents:
        entry = TALENTS.find(talent.origin_name)
        free_contacts += entry.contacts if entry else 0
        slots = max((each.cost for each in _entries(TALENTS, talent)), default=1)
        yield Cost("talents", talent.id, talent.name, slots * talent.level)
    for index, contact in enumerate(build.contacts):
        yield Cost("contacts", contact.id, contact.name, int(index >= free_contacts))


def _drawbacks(build: Build) -> Iterator[Cost]:
    for quirk in build.quirks:
        yield Cost("quirks", quirk.id, quirk.name, quirk.points * quirk.level)
    for weakness in build.weaknesses:
        yield Cost("weaknesses", weakness.id, weakness.name, -1)


def _ranks_moved(build: Build) -> Iterator[Cost]:
    for quirk in build.quirks:
        entry = QUIRKS.find(quirk.origin_name)
        if entry and entry.ranks:
            # The sheet holds the rank after the quirk, and is charged for the one before it.
            each = _STANDING if entry.ranks_of == "resources" else 1
            label = f"The rank that {quirk.name} {'gave' if entry.good else 'took'}"
            yield Cost("quirks", quirk.id, label, -entry.ranks * quirk.level * each)
