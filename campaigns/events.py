"""Events about the campaign itself, with their sentences."""

from typing import Any

from campaigns.journal.lines import Badge, Line, Name, describes, line_for
from rules.editions import Edition
from rules.events import Event


class CampaignFounded(Event, frozen=True, tag="campaign.founded"):
    name: str


class SettingsChanged(Event, frozen=True, tag="campaign.settings_changed"):
    pass


class CampaignArchived(Event, frozen=True, tag="campaign.archived"):
    archived: bool


class MemberJoined(Event, frozen=True, tag="campaign.member_joined"):
    name: str


class Undone(Event, frozen=True, tag="journal.undone"):
    first_event: dict[str, Any]
    """Of the action's last entry, which tells how it came out."""


class Redone(Event, frozen=True, tag="journal.redone"):
    first_event: dict[str, Any]


@describes(CampaignFounded)
def _founded(event: CampaignFounded, edition: Edition) -> Line:
    return Line("{} begins.", (Name(event.name),))


@describes(SettingsChanged)
def _settings_changed(event: SettingsChanged, edition: Edition) -> Line:
    return Line("The campaign’s settings change.")


@describes(CampaignArchived)
def _archived(event: CampaignArchived, edition: Edition) -> Line:
    return Line(f"The campaign is {'archived' if event.archived else 'taken out of the archive'}.")


@describes(MemberJoined)
def _member_joined(event: MemberJoined, edition: Edition) -> Line:
    return Line("{} joins the campaign.", (Name(event.name),))


@describes(Undone)
def _undone(event: Undone, edition: Edition) -> Line:
    return Line("Undone: {}", (line_for(event.first_event, edition).gist,), [], Badge("↶", "undo"))


@describes(Redone)
def _redone(event: Redone, edition: Edition) -> Line:
    return Line("Redone: {}", (line_for(event.first_event, edition).gist,), [], Badge("↷", "redo"))
