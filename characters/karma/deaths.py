from collections.abc import Iterable

from campaigns.journal.writing import Draft
from characters.karma.accounts import lose
from characters.models import Character
from rules.events import Event
from rules.harm.events import StateChanged, Turnabout


def charge_for_deaths(draft: Draft, character: Character, events: Iterable[Event]) -> None:
    """Outside a fight, where a body goes by its character's id."""
    for event in events:
        match event:
            case StateChanged(who, Turnabout.CHEATED_DEATH) if who.id == str(character.pk):
                charge_for_death(draft, character)


def charge_for_death(draft: Draft, character: Character) -> None:
    """Cheating death takes all Karma."""
    lose(draft, character, None, "Cheated death")
