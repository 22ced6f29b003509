"""From rows to the rules' own types, and back."""

from typing import Any

import msgspec

from characters.models import Character, Visibility, Vitals
from rules.build import Build, dump_build, load_build
from rules.caching import cached_by_size
from rules.editions import Edition
from rules.events import Who
from rules.harm import vitals as rules
from rules.playable import playable, with_unplayed
from rules.profile import Profile, compile_profile

VITALS_FIELDS = rules.Vitals.__struct_fields__


def plain(value: object) -> Any:
    """A struct as a JSON column gives it back."""
    return msgspec.json.decode(msgspec.json.encode(value))


def build_of(character: Character) -> Build:
    """The whole build, whichever form is in use."""
    return load_build(character.build)


def played_build_of(character: Character, edition: Edition | None = None) -> Build:
    """Every form, less what the edition sets aside. `store_played` is the way to save it."""
    return playable(build_of(character), edition or character.campaign.edition)


def store_played(character: Character, edited: Build, edition: Edition) -> None:
    character.build = dump_build(with_unplayed(edited, build_of(character), edition))


def profile_of(character: Character, edition: Edition | None = None) -> Profile:
    """The form in use. Giving the edition saves a query for the campaign."""
    document = msgspec.json.encode(character.build)
    return _compiled(document, character.form_id, edition or character.campaign.edition)


@cached_by_size(4_000_000, lambda document, *_: len(document))
def _compiled(document: bytes, form_id: str, edition: Edition) -> Profile:
    build = load_build(msgspec.json.decode(document))
    return compile_profile(build.in_form(form_id), edition=edition)


def who_of(character: Character) -> Who:
    return Who(
        str(character.pk),
        character.name,
        veiled=character.visibility != Visibility.SHOWN,
        hidden=character.visibility == Visibility.HIDDEN,
    )


def load_vitals(row: Vitals) -> rules.Vitals:
    return msgspec.convert(row, rules.Vitals, from_attributes=True)


def store_vitals(row: Vitals, vitals: rules.Vitals) -> None:
    for field, value in plain(vitals).items():
        setattr(row, field, value)


def body_of(character: Character, edition: Edition | None = None) -> rules.Body:
    profile, vitals = profile_of(character, edition), load_vitals(character.vitals)
    return rules.Body(who_of(character), profile, vitals, is_npc=character.is_npc)
