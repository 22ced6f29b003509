"""Events about the campaign itself, with their sentences."""

from typing import Any

from campaigns.journal.lines import Badge, Line, Name, describes, line_for
from rules.editions import EDITIONS, Borrowed, Edition
from rules.events import Event
from rules.house_rules import house_rule_name
from rules.wording import listed


class CampaignFounded(Event, frozen=True, tag="campaign.founded"):
    name: str


class SettingsChanged(Event, frozen=True, omit_defaults=True, tag="campaign.settings_changed"):
    edition: str = ""
    """The key of the new one, if it changed."""
    house_rules: Borrowed = ()
    """Those that changed, each with the edition that it now follows."""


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
    taken = listed([house_rule_name(rule, key) for rule, key in event.house_rules])
    if event.edition:
        details = [f"It takes {taken}."] if taken else []
        return Line("The campaign now plays {}.", (Name(EDITIONS[event.edition].name),), details)
    if taken:
        return Line("The campaign now takes {}.", (taken,))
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
