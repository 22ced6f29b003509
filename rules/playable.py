"""A build as an edition plays it. What it lacks is set aside, and stays on the stored sheet."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import asdict, replace

from rules.build import Build, Conditional, Form, Item, Power, Quirk, Talent, halves_following
from rules.editions import Edition
from rules.mechanics import Adjustment, Total
from rules.ranks import MAX_SCORE
from rules.stats import Stat

PRINTED_HEALTH = "Printed Health"
"""The entry that makes up the difference where an imported Health is not the sum. It is stored
among the quirks but is not one, so an edition without them plays it as a talent."""

_Shape = TypeVar("_Shape", Build, Form)
_Item = TypeVar("_Item", bound=Item)


def plays_everything(edition: Edition) -> bool:
    return edition.halves and edition.quirks and edition.rank_conditionals


def played_stats(edition: Edition, stats: Iterable[Stat] = Stat) -> list[Stat]:
    return [stat for stat in stats if edition.rolled(stat) is stat]


def played_totals(edition: Edition) -> list[Total]:
    has = {
        Total.NEGATIVE_HEALTH: edition.negative_health,
        Total.MENTAL_HEALTH: edition.mental_health,
    }
    return [total for total in Total if has.get(total, True)]


def is_played(mechanic: object, edition: Edition) -> bool:
    return not isinstance(mechanic, Adjustment) or mechanic.total in played_totals(edition)


def plays_limitation(name: str, edition: Edition) -> bool:
    """A rank conditional can also be taken as a limitation, under its own name."""
    return edition.rank_conditionals or name.casefold() not in tuple(Conditional)


def playable(build: Build, edition: Edition) -> Build:
    """For rolling and showing, never for storing."""
    if plays_everything(edition):
        return build
    build = replace(
        _trimmed(build, edition),
        forms=tuple(_trimmed(form, edition) for form in build.forms),
        hyperkinetic=build.hyperkinetic if edition.rank_conditionals else {},
    )
    if edition.quirks:
        return build
    printed = (_as_talent(quirk) for quirk in build.quirks if quirk.name == PRINTED_HEALTH)
    return replace(build, quirks=(), talents=(*build.talents, *printed))


def sets_aside(build: Build, edition: Edition) -> bool:
    quirks = tuple(quirk for quirk in build.quirks if quirk.name != PRINTED_HEALTH)
    build = replace(build, quirks=quirks)
    return playable(build, edition) != build


def _as_talent(quirk: Quirk) -> Talent:
    return Talent(**{name: value for name, value in asdict(quirk).items() if name != "points"})


def _trimmed(shape: _Shape, edition: Edition) -> _Shape:
    powers = tuple(playable_item(power, edition) for power in shape.powers)
    halves = {half: n for half, n in shape.secondaries.items() if edition.rolled(half) is half}
    return replace(shape, secondaries=halves, powers=powers)


def playable_item(item: _Item, edition: Edition) -> _Item:
    if edition.rank_conditionals or not isinstance(item, Power):
        return item
    limits = (each for each in item.limitations if plays_limitation(each.origin_name, edition))
    return replace(item, conditional=None, stimulus="", limitations=tuple(limits))


def with_unplayed(edited: Build, whole: Build, edition: Edition) -> Build:
    """What to store when `playable(whole)` has been changed into `edited`.

    What was set aside comes back, unless its power or form is gone. Nobody could see the halves
    to move them, so they follow their ability.
    """
    if plays_everything(edition):
        return edited
    edited, forms = playable(edited, edition), {form.id: form for form in whole.forms}
    if edited == playable(whole, edition):
        return whole
    build = replace(
        _untrimmed(edited, whole, edition),
        forms=tuple(_untrimmed(form, forms.get(form.id, form), edition) for form in edited.forms),
        hyperkinetic=edited.hyperkinetic if edition.rank_conditionals else whole.hyperkinetic,
    )
    if not edition.quirks:
        build = _with_quirks(build, whole.quirks)
    return build if edition.halves else _with_halves_moved(build, whole)


def _untrimmed(shape: _Shape, whole: _Shape, edition: Edition) -> _Shape:
    powers, was = shape.powers, {power.id: power for power in whole.powers}
    if not edition.rank_conditionals:
        powers = tuple(_conditional(power, was.get(power.id, power), edition) for power in powers)
    halves = {half: n for half, n in whole.secondaries.items() if edition.rolled(half) is not half}
    return replace(shape, secondaries=halves | shape.secondaries, powers=powers)


def _conditional(power: Power, was: Power, edition: Edition) -> Power:
    limits = was.limitations
    if power.limitations != playable_item(was, edition).limitations:
        aside = (each for each in limits if not plays_limitation(each.origin_name, edition))
        limits = (*power.limitations, *aside)
    return replace(power, conditional=was.conditional, stimulus=was.stimulus, limitations=limits)


def _with_quirks(build: Build, quirks: tuple[Quirk, ...]) -> Build:
    talents, kept = {talent.id: talent for talent in build.talents}, []
    for quirk in quirks:
        if quirk.name != PRINTED_HEALTH:
            kept.append(quirk)
        elif quirk.id in talents and talents[quirk.id].name == PRINTED_HEALTH:
            kept.append(replace(quirk, **asdict(talents.pop(quirk.id))))
    return replace(build, talents=tuple(talents.values()), quirks=tuple(kept))


def _with_halves_moved(build: Build, whole: Build) -> Build:
    def moved(form: Form) -> Form:
        halves = halves_following(whole.in_form(form.id), build.in_form(form.id)).secondaries
        return replace(form, secondaries={half: halves[half] for half in form.secondaries})

    halves, hero = halves_following(whole, build).secondaries, Stat.PRIMARY_IDENTITY
    if hero in halves:
        score = halves[hero] + build.popularity - whole.popularity
        halves[hero] = min(max(score, -MAX_SCORE), MAX_SCORE)
    return replace(build, secondaries=halves, forms=tuple(map(moved, build.forms)))
