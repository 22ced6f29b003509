from collections.abc import Iterable

from campaigns.journal.writing import Draft
from characters.karma.accounts import lose
from characters.models import Character
from rules.events import Event
from rules.harm.events import StateChanged, Turnabout


def charge_for_deaths(draft: Draft, character: Character, events: Iterable[Event]) -> None:
    """Outside a fight. Cheating death takes all Karma."""
    for event in events:
        match event:
            case StateChanged(who, Turnabout.CHEATED_DEATH) if who.id == str(character.pk):
                lose(draft, character, None, "Cheated death")
