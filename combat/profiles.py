"""A combatant's profile: its sheet's, unless it is a copy that differs."""

import msgspec

from characters.bodies import profile_of
from combat.models import Combatant
from rules.build import load_build
from rules.caching import cached_by_size
from rules.differences import Difference, differing
from rules.editions import Edition
from rules.profile import Profile, compile_profile


def difference_of(row: Combatant) -> Difference:
    return msgspec.convert(row.difference, Difference)


def profile_in(row: Combatant, usual: Profile | None = None) -> Profile:
    """`usual` is the sheet's, where the caller has it already."""
    usual = usual or profile_of(row.character)
    if not row.difference:
        return usual
    build, difference = map(msgspec.json.encode, (row.character.build, row.difference))
    return _compiled(build, row.character.form_id, difference, usual.edition)


@cached_by_size(2_000_000, lambda document, _, difference, __: len(document) + len(difference))
def _compiled(document: bytes, form_id: str, difference: bytes, edition: Edition) -> Profile:
    build = load_build(msgspec.json.decode(document)).in_form(form_id)
    build = differing(build, msgspec.json.decode(difference, type=Difference))
    return compile_profile(build, edition=edition)
