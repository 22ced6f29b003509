from campaigns.journal.writing import Draft
from characters.karma.accounts import standing_of, tracked_standing
from characters.karma.ledger import post
from characters.models import Character
from characters.stunts.models import Stunt
from characters.stunts.selectors import stunts_of


def carry_progress(draft: Draft, source: Character, copy: Character) -> None:
    """What Karma was put into goes with it. A team's pool and loans belong to their campaign."""
    standing = standing_of(source)
    if standing.savings.balance or standing.villain:
        carried = tracked_standing(draft, copy)
        carried.villain = standing.villain
        post(draft, carried.savings, standing.savings.balance, "Brought along")
    for stunt in stunts_of(source):
        fields = ("power_id", "power_name", "name", "allowed", "attempts")
        draft.create(Stunt(character=copy, **{field: getattr(stunt, field) for field in fields}))
