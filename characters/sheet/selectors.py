"""The complete sheet, as one seat may see it."""

from dataclasses import dataclass, replace
from typing import Any

import msgspec

from campaigns.journal.reading import Story, undo_offer
from campaigns.journal.writing import PRESENT
from campaigns.models import Change
from campaigns.seats import Seat
from characters.access import keeps
from characters.bodies import played_build_of
from characters.editing.wording import title_of
from characters.models import Character
from characters.sheet.arsenal import Armor, AttackLine, armor_of, attack_lines
from characters.sheet.controls import Controls, borrowed_powers
from characters.sheet.figures import Figures, figures_of, warnings_for
from characters.sheet.rows import AbilityRow, ItemLine, ability_rows, as_wounded, item_rows
from characters.story.links import Links, key_of, links_from
from characters.story.markdown import render_markdown
from characters.story.selectors import story_for
from rules.build import Contact, Form, Nature
from rules.harm.vitals import Body
from rules.stats import ABILITIES, Stat

_TRAITS = ("talents", "gear", "quirks", "weaknesses", "contacts")
_TEXTS = ("biography", "private_notes", "judge_notes")


@dataclass(frozen=True)
class Sheet:
    """The numbers are those of the form in use."""

    origin: str
    forms: tuple[Form, ...]
    form: Form | None
    abilities: list[AbilityRow]
    standing: list[AbilityRow]
    attacks: list[AttackLine]
    armor: Armor | None
    powers: list[ItemLine]
    traits: dict[str, list[ItemLine]]
    """Talents, gear and the other lists that are not empty."""
    figures: Figures
    story: dict[str, Any]
    """With its Markdown rendered."""
    lender: str
    warnings: list[str]
    nature: str = ""
    """Blank for the living."""

    @property
    def all_scores(self) -> list[AbilityRow]:
        return [*self.abilities, *self.standing]

    @property
    def has_halves(self) -> bool:
        return any(row.both_halves for row in self.abilities)

    @property
    def has_split_ability(self) -> bool:
        return any(row.is_split for row in self.abilities)


def sheet_of(seat: Seat, character: Character, body: Body) -> Sheet:
    """For a seat that may read the sheet."""
    edition, build = seat.campaign.edition, body.profile.build
    whole = played_build_of(character, edition)
    resting, controls = body.resting_profile.written, Controls(character, body, edition)
    powers = (*build.powers, *borrowed_powers(body))
    story = story_for(seat, character)
    lists = {key: getattr(build, key) for key in _TRAITS}
    texts = {key: story[key] for key in _TEXTS if story.get(key)}
    linking = any("@" in text for text in texts.values()) or any(c.person for c in build.contacts)
    links = links_from(seat, character.pk) if linking else {}
    traits = {key: controls.on(item_rows(each, edition)) for key, each in lists.items() if each}
    if "contacts" in traits:
        traits["contacts"] = [_named(line, links.get("build", {})) for line in traits["contacts"]]
    return Sheet(
        origin=whole.origin,
        forms=whole.forms,
        form=next((form for form in whole.forms if form.id == character.form_id), None),
        abilities=ability_rows(as_wounded(body), ABILITIES, edition, resting, body.profile.written),
        standing=ability_rows(build, (Stat.RESOURCES, Stat.POPULARITY), edition, resting),
        attacks=attack_lines(body, edition),
        armor=armor_of(body.profile),
        powers=controls.on(item_rows(powers, edition, resting)),
        traits=traits,
        figures=figures_of(build, edition, resting=resting, profile=body.profile),
        story=story | {key: render_markdown(text, links.get(key)) for key, text in texts.items()},
        lender=character.lender.username if character.lender else "",
        warnings=warnings_for(whole, seat.campaign) if keeps(seat, character) else [],
        nature="" if whole.nature is Nature.LIVING else whole.nature.title(),
    )


def _named(line: ItemLine, links: Links) -> ItemLine:
    """A contact goes by the present name of whoever it stands for."""
    link = links.get(key_of(line.item.person)) if isinstance(line.item, Contact) else None
    if link is None:
        return line
    renamed = msgspec.structs.replace(line.item, person=link.name)
    return replace(line, link=link, title=title_of(renamed))


def undo_on_sheet(seat: Seat, character: Character) -> Story | None:
    """Only what concerns this character, and never their making: one stray tap would undo it."""
    offer = undo_offer(seat)
    if offer is None:
        return None
    changes = Change.objects.filter(key=character.pk, entry=offer.id)
    fields = set(changes.values_list("field", flat=True))
    return offer if fields and PRESENT not in fields else None
