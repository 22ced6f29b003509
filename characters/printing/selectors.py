"""Characters laid out for paper, holding only what one seat may see."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from campaigns.errors import Forbidden
from campaigns.seats import Seat
from characters.access import may_read_sheet
from characters.bodies import body_of, played_build_of, who_of
from characters.editing.wording import facts_of
from characters.models import Character, Kind
from characters.selectors import Card, card_of, roster
from characters.sheet.rows import ItemLine
from characters.sheet.selectors import Sheet, sheet_of
from characters.story.selectors import story_for
from characters.stunts.effects import as_learned
from characters.stunts.selectors import Progress, progress_of, stunts_of
from rules.build import Form, Power, Weakness
from rules.descriptions import describe_item
from rules.editions import Edition
from rules.harm.vitals import Body, Vitals
from rules.hyper.state import Hyper
from rules.mechanics import Affliction, Protection, Strike, Toggle, Use
from rules.profile import Profile, compile_profile

SECRETS = {
    "civilian_name": "Secret identity",
    "private_notes": "Private notes",
    "judge_notes": "Judge’s notes",
}
"""Paper gets passed around, so these are printed only on request."""


@dataclass(frozen=True)
class Guise:
    """The usual form, or an alternate one."""

    form: Form | None
    profile: Profile
    sheet: Sheet

    @property
    def own_powers(self) -> list[ItemLine]:
        """Without those that it keeps from the usual form."""
        return [row for row in self.sheet.powers if not self.form or row.item in self.form.powers]

    @property
    def brief_items(self) -> list[tuple[ItemLine, list[str]]]:
        """For a card: each entry, with only what its attacks and armor do not already say."""
        traits = [] if self.form else [row for rows in self.sheet.traits.values() for row in rows]
        return [(row, _brief(row, self.profile.edition)) for row in (*self.own_powers, *traits)]


@dataclass(frozen=True)
class Printout:
    card: Card
    guises: list[Guise]
    """Paper cannot switch forms, so it has them all, the usual one first."""
    story: dict[str, Any]
    endurance_burned: int


def printable_npcs(seat: Seat) -> list[Character]:
    npcs = roster(seat).filter(kind=Kind.NPC).select_related("dossier", "lender")
    return [npc for npc in npcs if may_read_sheet(seat, npc)]


def secrets_of(seat: Seat, character: Character) -> Iterator[str]:
    """Those of SECRETS that the character has and the seat may read."""
    story = story_for(seat, character)
    for key in SECRETS:
        if story.get(key) and (key != "civilian_name" or story["secret_identity"]):
            yield key


def printout_of(seat: Seat, character: Character, secrets: Collection[str] = ()) -> Printout:
    if not may_read_sheet(seat, character):
        raise Forbidden("The heroes know only this name, so there is no sheet to print.")
    build, guises = played_build_of(character), []
    edition = seat.campaign.edition
    burnouts = _lasting(body_of(character, edition).hyper)
    for form in (None, *build.forms):
        profile = compile_profile(build.in_form(form.id if form else None), edition=edition)
        body = Body(who_of(character), profile, Vitals(hyper=burnouts))
        sheet = sheet_of(seat, character, body)
        powers = [_marked_if_burned_out(row, burnouts) for row in sheet.powers]
        guises.append(Guise(form, body.profile, replace(sheet, powers=powers)))
    withheld = set(secrets_of(seat, character)).difference(secrets)
    story = {key: text for key, text in guises[0].sheet.story.items() if key not in withheld}
    return Printout(card_of(seat, character), guises, story, burnouts.endurance_burned)


def stunts_to_print(seat: Seat, character: Character) -> list[Progress]:
    allowed = stunts_of(character).filter(allowed=True)
    return [progress_of(stunt, seat.campaign.edition) for stunt in allowed]


def _lasting(hyper: Hyper) -> Hyper:
    """A surge or a tired power will pass before the paper is thrown away. A burnout will not."""
    burned_out = tuple(drain for drain in hyper.drains if drain.rested_at is None)
    return Hyper(drains=burned_out, endurance_burned=hyper.endurance_burned)


def _marked_if_burned_out(row: ItemLine, hyper: Hyper) -> ItemLine:
    burned_out = isinstance(row.item, Power) and hyper.burned_out(row.item)
    return replace(row, marked="Burned out") if burned_out else row


def _brief(row: ItemLine, edition: Edition) -> list[str]:
    item = as_learned(row.item)
    facts = facts_of(item, edition) if isinstance(item, Power) else []
    if isinstance(item, Weakness):
        return row.lines
    if any(isinstance(m, Affliction | Use | Toggle) for m in item.mechanics):
        rest = tuple(m for m in item.mechanics if not isinstance(m, Strike) or m.stunt)
        return [*describe_item(msgspec.structs.replace(item, mechanics=rest), edition), *facts]
    in_table = item.mechanics and all(isinstance(m, Strike | Protection) for m in item.mechanics)
    return facts if in_table or not isinstance(item, Power) else row.lines
