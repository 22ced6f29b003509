"""What Karma was put into goes with a character: to a copy, another campaign or a file."""

from campaigns.journal.writing import Draft
from characters.karma.accounts import standing_of, tracked_standing
from characters.karma.ledger import post
from characters.models import Character
from characters.stunts.models import Stunt
from characters.stunts.selectors import stunts_of


def carry_progress(
    draft: Draft, source: Character, copy: Character, *, savings: bool = True
) -> None:
    """A team's pool and loans belong to their campaign, and stay there."""
    standing = standing_of(source)
    open_standing(draft, copy, standing.savings.balance if savings else 0, standing.villain)
    for stunt in stunts_of(source):
        fields = ("power_id", "power_name", "name", "allowed", "attempts")
        draft.create(Stunt(character=copy, **{field: getattr(stunt, field) for field in fields}))


def open_standing(draft: Draft, character: Character, savings: int, villain: bool) -> None:
    """For a character who has just arrived."""
    if savings or villain:
        standing = tracked_standing(draft, character)
        standing.villain = villain
        post(draft, standing.savings, savings, "Brought along")
