from django.utils.text import get_text_list

from campaigns.journal.lines import Line, Name, describes
from characters.editing.sections import SECTIONS
from rules.editions import Edition
from rules.events import Event, Who


class SheetEdited(Event, frozen=True, tag="character.sheet_edited"):
    who: Who
    sections: tuple[str, ...]
    restored: bool = False
    gains: tuple[str, ...] = ()
    """What a player gave a new hero, in a campaign whose Judge approves advancement."""


class FormTaken(Event, frozen=True, tag="character.form_taken"):
    who: Who
    form: str
    """Blank for the usual one."""

    def for_players(self) -> Event | None:
        return None if self.who.veiled else FormTaken(self.who.public(), self.form)


class PortraitChanged(Event, frozen=True, tag="character.portrait_changed"):
    who: Who
    removed: bool

    def for_players(self) -> Event | None:
        return None if self.who.veiled else PortraitChanged(self.who.public(), self.removed)


class EmblemChanged(Event, frozen=True, tag="character.emblem_changed"):
    who: Who

    def for_players(self) -> Event | None:
        return None if self.who.veiled else EmblemChanged(self.who.public())


@describes(SheetEdited)
def _sheet_edited(event: SheetEdited, edition: Edition) -> Line:
    labels = get_text_list([SECTIONS[key].label for key in event.sections], "and")
    name = Name(event.who.name)
    details = [f"Added before play: {gain}" for gain in event.gains]
    if event.restored:
        return Line("{}’s sheet goes back to an earlier version.", (name,), details)
    return Line("{}’s sheet is edited: {}.", (name, labels), details)


@describes(FormTaken)
def _form_taken(event: FormTaken, edition: Edition) -> Line:
    if event.form:
        return Line("{} changes form: {}.", (Name(event.who.name), event.form))
    return Line("{} changes back.", (Name(event.who.name),))


@describes(PortraitChanged)
def _portrait_changed(event: PortraitChanged, edition: Edition) -> Line:
    pattern = "{}’s portrait is taken down." if event.removed else "{} has a new portrait."
    return Line(pattern, (Name(event.who.name),))


@describes(EmblemChanged)
def _emblem_changed(event: EmblemChanged, edition: Edition) -> Line:
    return Line("{} has a new emblem.", (Name(event.who.name),))
