"""A section of a sheet as lines of text, for setting two versions side by side."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from characters.editing.sections import Section, Values
from rules.build import Contact, Form, Gear, Item, Power, Quirk, Trait, Weakness
from rules.descriptions import describe, score_text
from rules.editions import CORE, Edition
from rules.ranks import rank_of
from rules.stats import Stat
from rules.wording import signed

KNOWS = {
    "both": "Knows both identities",
    "hero": "Knows only the hero",
    "civilian": "Knows only the civilian",
}


@dataclass(frozen=True)
class Difference:
    section: Section
    before: list[str]
    after: list[str]
    """Each side holds only the lines that the other lacks."""


def difference(section: Section, before: Values, after: Values, edition: Edition) -> Difference:
    old, new = (list(_lines(section, values, edition)) for values in (before, after))
    shared = set(old) & set(new)
    only_old, only_new = ([line for line in side if line not in shared] for side in (old, new))
    if only_old or only_new:
        return Difference(section, only_old, only_new)
    return Difference(section, old, new)


def title_of(item: Item) -> str:
    """The name, with any specialty, level or quantity."""
    title = item.name
    if isinstance(item, Trait):
        title += f" ({item.specialty})" if item.specialty else ""
        title += f" ×{item.level}" if item.level > 1 else ""
    elif isinstance(item, Gear) and item.quantity != 1:
        title += f" ×{item.quantity:,}"
    elif isinstance(item, Contact) and item.person:
        title = f"{item.person} ({item.name})"
    return title


def facts_of(item: Item, edition: Edition = CORE) -> list[str]:
    """What an item records apart from its name, rank, note and mechanics."""
    facts: list[object] = []
    match item:
        case Power():
            facts += [item.stimulus and f"Set off by: {item.stimulus}"]
            facts += (
                f"Limitation: {limit.name}{limit.note and f' ({limit.note})'}"
                for limit in item.limitations
            )
            facts += (f"Stunt: {stunt}" for stunt in item.stunts)
        case Quirk():
            facts += [item.points and f"Quirk points: {signed(item.points * item.level)}"]
        case Gear() if item.price is not None:
            facts += [f"Price: {rank_of(item.price).label}"]
        case Contact():
            facts += [KNOWS[item.knows]]
            if item.resources is not None:
                facts += [f"Resources: {score_text(item.resources, None, edition)}"]
        case Weakness():
            parts = {"Trigger": item.trigger, "Effect": item.effect, "Lasts": item.duration}
            facts += (text and f"{label}: {text}" for label, text in parts.items())
    return [str(fact) for fact in facts if fact]


def _lines(section: Section, values: Values, edition: Edition) -> Iterator[str]:
    match section.key:
        case "name":
            yield values["name"]
            yield f"Origin: {values['origin'] or 'none'}"
            yield f"Body: {values['nature']}"
            yield "One of a kind" if values["unique"] else "Fights as copies"
        case "abilities":
            standing = {stat: values[stat.value] for stat in (Stat.RESOURCES, Stat.POPULARITY)}
            yield from _scores(values["abilities"] | standing | values["secondaries"], edition)
            for stat, stimulus in values["hyperkinetic"].items():
                yield f"{edition.full_name(stat)} is hyperkinetic: {stimulus}"
        case "identity":
            yield f"Civilian name: {values['civilian_name'] or 'none'}"
            yield "Secret identity" if values["secret_identity"] else "Public identity"
            yield "Teammates know" if values["identity_shared"] else "Teammates are not told"
        case "forms":
            for form in values["forms"]:
                yield form.name
                yield from (f"{form.name}: {line}" for line in _form_lines(form, edition))
        case key if isinstance(values[key], str):
            yield from filter(None, values[key].splitlines())
        case key:
            yield from (_item_line(item, edition) for item in values[key])


def _scores(scores: Mapping[Stat, int], edition: Edition) -> Iterator[str]:
    for stat, score in scores.items():
        yield f"{edition.full_name(stat)} {score_text(score, None, edition)}"


def _form_lines(form: Form, edition: Edition) -> Iterator[str]:
    yield from _scores(form.abilities | form.secondaries, edition)
    yield from (_item_line(power, edition) for power in form.powers)
    yield from filter(None, [form.note, "keeps the usual powers" if form.keeps_powers else ""])


def _item_line(item: Item, edition: Edition) -> str:
    title, ranged = title_of(item), ""
    if isinstance(item, Power):
        score = score_text(item.number, item.conditional, edition)
        title += "" if item.rankless else f" {score}"
        ranged = "Ranged" if item.ranged else ""
    effects = (describe(mechanic, edition=edition) for mechanic in item.mechanics)
    return " · ".join(filter(None, [title, ranged, *effects, *facts_of(item, edition), item.note]))
