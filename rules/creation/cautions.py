"""Where a build departs from the rules. These are warnings: nothing is ever refused."""

from collections import Counter
from collections.abc import Iterator

import msgspec

from rules.build import Build, Conditional, Power
from rules.catalogs import CONTACTS, POWERS, QUIRKS, TALENTS
from rules.creation.points import named_scores
from rules.creation.sheet import moved
from rules.creation.steps.body import WIDEST_SPLIT
from rules.creation.tables import EQUIPMENT_TALENTS, ORIGINS
from rules.options import Options
from rules.ranks import RANK_BY_LABEL, Rank, rank_of
from rules.stats import ABILITIES, HALVES, Stat

_HUMAN_LIMITS = {Stat.STRENGTH: Rank.EXCELLENT, Stat.FIGHTING: Rank.AMAZING}


class Caution(msgspec.Struct, frozen=True):
    key: str
    """The ability, the item's id, or the section that it is about."""
    text: str


def cautions_for(
    build: Build, options: Options, *, new: bool = False, by_points: bool = False
) -> list[Caution]:
    """`new` adds the rules that bind only a starting character. Points pay for good quirks."""
    found = [
        *_ranks(build),
        *_splits(build),
        *_powers(build),
        *_conditionals(build, options),
        *_talents(build),
        *_repeats(build),
    ]
    if new:
        found += (*_starting_talents(build), *_origin(build))
        debt = sum(quirk.points * quirk.level for quirk in build.quirks)
        if debt > 0 and not by_points:
            found.append(Caution("quirks", f"Good quirks cost {debt} more than the bad ones pay."))
    return found


def _ranks(build: Build) -> Iterator[Caution]:
    for key, name, number in named_scores(build):
        rank = rank_of(number)
        if rank is Rank.SHIFT_0:
            yield Caution(key, f"{name} is Shift 0, which means having none at all.")
        elif rank > Rank.UNEARTHLY:
            yield Caution(key, f"{name} is {rank.label}, which is rarely meant for players.")
    origin = ORIGINS.get(build.origin)
    if not build.all_powers() and (not build.origin or (origin and not origin.powered)):
        for stat, limit in _HUMAN_LIMITS.items():
            if build.rank(stat) > limit:
                text = f"Without powers, a human's {stat.capitalize()} stops at {limit.label}."
                yield Caution(stat.value, text)


def _splits(build: Build) -> Iterator[Caution]:
    for stat in (*ABILITIES, Stat.RESOURCES):
        if build.is_split(stat):
            first, second = (build.rank(half) - build.rank(stat) for half in HALVES[stat])
            name = stat.capitalize()
            if first + second:
                text = f"One half of {name} should rise as many ranks as the other falls."
                yield Caution(stat.value, text)
            elif abs(first) > WIDEST_SPLIT:
                yield Caution(stat.value, f"{name} is split by more than {WIDEST_SPLIT} ranks.")


def _powers(build: Build) -> Iterator[Caution]:
    held: list[tuple[Build, Power]] = [(build, power) for power in build.powers]
    held += ((build.in_form(form.id), power) for form in build.forms for power in form.powers)
    for body, power in held:
        entry = POWERS.find(power.origin_name)
        if entry and entry.needs_limitation and not power.limitations:
            yield Caution(power.id, f"{power.name} needs a limitation.")
        if entry and entry.beats and power.rank < moved(body.rank(entry.beats), 1):
            text = f"{power.name} should be at least a rank above {entry.beats.capitalize()}."
            yield Caution(power.id, text)


def _conditionals(build: Build, options: Options) -> Iterator[Caution]:
    marked = [
        (power.id, power.name, power.conditional, power.stimulus)
        for power in build.all_powers()
        if power.conditional
    ]
    marked += (
        (stat.value, stat.primary.capitalize(), Conditional.HYPERKINETIC, stimulus)
        for stat, stimulus in build.hyperkinetic.items()
    )
    for key, name, conditional, stimulus in marked:
        if not options.rank_conditionals:
            yield Caution(key, f"{name} is {conditional}, which this campaign does not allow.")
        if conditional is Conditional.HYPERKINETIC and not stimulus:
            yield Caution(key, f"Say what makes {name} surge.")


def _talents(build: Build) -> Iterator[Caution]:
    entries = [(talent, TALENTS.find(talent.origin_name)) for talent in build.talents]
    held = {entry.name for _, entry in entries if entry}
    for talent, entry in entries:
        if entry is None:
            continue
        if entry.specialty and not talent.specialty:
            yield Caution(talent.id, f"Say which {entry.specialty} {talent.name} is for.")
        if talent.level > 1 and not entry.doubles:
            yield Caution(talent.id, f"{talent.name} gains nothing from a second level.")
        if missing := [name for name in entry.builds_on if name not in held]:
            yield Caution(talent.id, f"{talent.name} builds on {' and '.join(missing)}.")


def _repeats(build: Build) -> Iterator[Caution]:
    sections = {
        "powers": [(power.name, power.note) for power in build.powers],
        "talents": [(talent.name, talent.specialty) for talent in build.talents],
    }
    for section, names in sections.items():
        for (name, _), times in Counter(names).items():
            if times > 1:
                yield Caution(section, f"{name} is listed {times} times.")
    levels = Counter(q.origin_name for q in build.quirks for _ in range(min(q.level, 2)))
    for name, times in levels.items():
        entry = QUIRKS.find(name)
        if times > 1 and entry and not entry.repeats:
            yield Caution("quirks", f"{name} can be taken only once.")


def _starting_talents(build: Build) -> Iterator[Caution]:
    for talent in build.talents:
        entry = TALENTS.find(talent.origin_name)
        if entry and entry.alone and len(build.talents) > 1:
            yield Caution(talent.id, f"A {talent.name} starts with no other talent.")
        least = entry.least_resources if entry else ""
        if least and build.rank(Stat.RESOURCES) < RANK_BY_LABEL[least]:
            yield Caution("resources", f"{talent.name} comes with Resources of {least} or better.")


def _origin(build: Build) -> Iterator[Caution]:
    origin = ORIGINS.get(build.origin)
    if origin is None:
        return
    if origin.most_contacts is not None and len(build.contacts) > origin.most_contacts:
        yield Caution(
            "contacts", f"This origin starts with at most {origin.most_contacts} contact."
        )
    for contact in build.contacts:
        kind = CONTACTS.find(contact.origin_name)
        if kind and kind.aliens_only and not origin.alien:
            yield Caution(contact.id, f"Only an alien has a contact in {contact.name}.")
    if origin.equipment:
        if not build.contacts:
            yield Caution("contacts", "This origin needs a contact as its backer.")
        entries = filter(None, (TALENTS.find(talent.origin_name) for talent in build.talents))
        if not any(entry.category in EQUIPMENT_TALENTS for entry in entries):
            yield Caution("talents", "This origin needs a scientific or professional talent.")
