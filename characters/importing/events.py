from campaigns.journal.lines import Line, describes
from rules.editions import Edition
from rules.events import Event


class Imported(Event, frozen=True, tag="character.imported"):
    """Stands for the arrival of many characters, who would otherwise get a line each."""

    heroes: int
    npcs: int = 0

    def for_players(self) -> Event | None:
        return Imported(self.heroes) if self.heroes else None


@describes(Imported)
def _imported(event: Imported, edition: Edition) -> Line:
    count = event.heroes + event.npcs
    return Line(
        "{} character is imported." if count == 1 else "{} characters are imported.", (count,)
    )
