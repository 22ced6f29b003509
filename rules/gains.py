"""What one build has over another, of the kinds that take Karma or the Judge's word."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import TypeVar

import msgspec

from rules.build import Build, Item, Power, Quirk
from rules.catalogs import CONTACTS, POWERS, QUIRKS, TALENTS
from rules.editions import Edition
from rules.stats import HALVES

_Item = TypeVar("_Item", bound=Item)

_ALIKE = 0.75
"""How alike two spellings are, from 0 to 1, where one only corrects the other."""


class Gain(msgspec.Struct, frozen=True):
    field: str
    """Of the build."""
    key: str
    """A stat, or the id of an entry or a form."""
    text: str


def gains(before: Build, after: Build, edition: Edition) -> list[Gain]:
    """Lowering, giving up, notes and corrected spellings gain nothing."""
    usual = list(_in_one_form(before, after, edition))
    found = [*usual, *_talents(before, after), *_contacts(before, after)]
    found += (*_quirks(before, after), *_flaws_shed(before, after))
    if after.nature is not before.nature:
        found.append(Gain("nature", "nature", f"a change from {before.nature} to {after.nature}"))
    for stat in (stat for stat in after.hyperkinetic if stat not in before.hyperkinetic):
        found.append(Gain("hyperkinetic", stat, f"hyperkinetic {edition.full_name(stat)}"))
    inherited = {gain.key for gain in usual}
    earlier = {form.id for form in before.forms}
    for form in after.forms:
        if form.id not in earlier:
            found.append(Gain("forms", form.id, f"a new form, {form.name}"))
            continue
        own = _in_one_form(before.in_form(form.id), after.in_form(form.id), edition)
        found += (
            Gain("forms", form.id, f"{gain.text} as {form.name}")
            for gain in own
            if gain.key not in inherited
        )
    return found


def counterpart(item: _Item, among: Iterable[_Item]) -> _Item | None:
    """The same entry in another version of a list. An import gives entries new ids."""
    others = list(among)
    by_id = (other for other in others if other.id == item.id)
    by_name = (other for other in others if _names(other) == _names(item))
    return next(by_id, None) or next(by_name, None)


def _names(item: Item) -> tuple[str, str]:
    detail = getattr(item, "specialty", "") or getattr(item, "person", "")
    return item.name.casefold(), detail.casefold()


def _corrects(old: str, new: str) -> bool:
    return not old or SequenceMatcher(None, old, new).ratio() >= _ALIKE


def _is_still(old: Item, new: Item) -> bool:
    """A catalog's name can have effects of its own, so taking one is more than a correction."""
    (old_name, old_detail), (name, detail) = _names(old), _names(new)
    listed = any(catalog.find(new.name) for catalog in (POWERS, TALENTS, CONTACTS, QUIRKS))
    named = name == old_name or (_corrects(old_name, name) and not listed)
    same_entry = new.catalog_name in ("", old.origin_name)
    return named and same_entry and _corrects(old_detail, detail)


def _paired(
    before: Iterable[_Item], after: Iterable[_Item]
) -> Iterator[tuple[_Item | None, _Item]]:
    """Each entry, with the one that it was. No earlier entry accounts for two."""
    left = list(before)
    ids = {item.id for item in left}
    for item in sorted(after, key=lambda item: item.id not in ids):
        same = [other for other in left if _is_still(other, item)]
        old = counterpart(item, same) or next(iter(same), None)
        if old is not None:
            left.remove(old)
        yield old, item


def _in_one_form(before: Build, after: Build, edition: Edition) -> Iterator[Gain]:
    for primary, halves in HALVES.items():
        risen = [stat for stat in (primary, *halves) if after.score(stat) > before.score(stat)]
        for stat in [primary] if primary in risen else risen:
            text = f"{edition.full_name(stat)} from {before.score(stat)} to {after.score(stat)}"
            yield Gain("abilities", stat.value, text)
    for old, power in _paired(before.powers, after.powers):
        texts = _power_gains(old, power) if old else [f"a new power, {power.name}"]
        yield from (Gain("powers", power.id, text) for text in texts)


def _power_gains(old: Power, new: Power) -> Iterator[str]:
    if new.number > old.number:
        yield f"{new.name} from {old.number} to {new.number}"
    freed = old.conditional is not None and new.conditional != old.conditional
    if new.mechanics != old.mechanics or new.ranged > old.ranged or freed:
        yield f"a change to what {new.name} does"
    for limit in old.limitations:
        kept = counterpart(limit, new.limitations)
        if not (kept and _is_still(limit, kept) and kept.mechanics == limit.mechanics):
            yield f"{new.name} without the limitation {limit.name}"
    stunts = [stunt for stunt in new.stunts if stunt not in old.stunts]
    respelled = [stunt for stunt in old.stunts if stunt not in new.stunts]
    for stunt in stunts:
        if earlier := next((each for each in respelled if _corrects(each, stunt)), None):
            respelled.remove(earlier)
        else:
            yield f"a new stunt with {new.name}, {stunt}"


def _talents(before: Build, after: Build) -> Iterator[Gain]:
    for old, talent in _paired(before.talents, after.talents):
        if old is None:
            yield Gain("talents", talent.id, f"a new talent, {talent.name}")
        elif talent.level > old.level:
            yield Gain("talents", talent.id, f"another level of {talent.name}")
        elif talent.mechanics != old.mechanics:
            yield Gain("talents", talent.id, f"a change to what {talent.name} does")


def _contacts(before: Build, after: Build) -> Iterator[Gain]:
    for old, contact in _paired(before.contacts, after.contacts):
        who = contact.person or contact.name
        if old is None:
            yield Gain("contacts", contact.id, f"a new contact, {who}")
        elif (contact.resources or 0) > (old.resources or 0):
            yield Gain("contacts", contact.id, f"more Resources for {who}")


def _is_flaw(quirk: Quirk) -> bool:
    entry = QUIRKS.find(quirk.origin_name)
    return not entry.good if entry else quirk.points < 0


def _quirks(before: Build, after: Build) -> Iterator[Gain]:
    for old, quirk in _paired(before.quirks, after.quirks):
        entry = QUIRKS.find(quirk.origin_name)
        helps = entry.good if entry else quirk.points > 0
        usual = old.mechanics if old else entry.mechanics if entry else ()
        if helps and old is None:
            yield Gain("quirks", quirk.id, f"a new quirk, {quirk.name}")
        elif helps and old and quirk.level > old.level:
            yield Gain("quirks", quirk.id, f"another level of {quirk.name}")
        elif quirk.mechanics != usual:
            yield Gain("quirks", quirk.id, f"a change to what {quirk.name} does")


def _flaws_shed(before: Build, after: Build) -> Iterator[Gain]:
    for kept, quirk in _paired(after.quirks, before.quirks):
        if _is_flaw(quirk) and (kept is None or kept.level < quirk.level):
            yield Gain("quirks", quirk.id, f"shedding {quirk.name}")
    for held, weakness in _paired(after.weaknesses, before.weaknesses):
        if held is None:
            yield Gain("weaknesses", weakness.id, f"shedding {weakness.name}")
