from collections.abc import Mapping

import msgspec
from django.contrib.auth.models import User
from django.db import transaction

from campaigns.errors import Refusal
from campaigns.events import CampaignArchived, CampaignFounded, SettingsChanged
from campaigns.journal.lines import load_event
from campaigns.journal.writing import writing
from campaigns.models import Campaign, Entry, Membership, Role
from campaigns.seats import Seat, seat_of
from campaigns.selectors import memberships_of
from rules.editions import CORE, EDITIONS, HOUSE_RULES, Edition
from rules.events import Event

MOST_CAMPAIGNS = 1000


def require_room_for_campaign(user: User) -> None:
    if memberships_of(user).count() >= MOST_CAMPAIGNS:
        raise Refusal(f"An account is in {MOST_CAMPAIGNS:,} campaigns at most. Leave one first.")


def already_made(user: User, action_key: str, opening: type[Event]) -> Seat | None:
    """The campaign that an earlier try made, with `opening` in its journal.

    Call it inside the transaction that would make one: a retry then waits for the first to end.
    """
    if not action_key:
        return None
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    theirs = Entry.objects.filter(campaign__in=user.memberships.values("campaign"), actor=user)
    # The exclusion lets SQLite see that the partial index applies.
    for entry in theirs.exclude(action_key="").filter(action_key=action_key):
        if any(isinstance(load_event(event), opening) for event in entry.events):
            return seat_of(user, entry.campaign_id)
    return None


@transaction.atomic
def create_campaign(
    *,
    user: User,
    name: str,
    edition: str = CORE.key,
    action_key: str = "",
    points_budget: int | None = None,
) -> Seat:
    """The maker becomes its Judge. A repeated action key gives the campaign already made."""
    if made := already_made(user, action_key, CampaignFounded):
        return made
    require_room_for_campaign(user)
    options = {} if points_budget is None else {"points_budget": points_budget}
    campaign = Campaign.objects.create(name=name, edition_key=edition, option_values=options)
    Membership.objects.create(campaign=campaign, user=user, role=Role.JUDGE)
    with writing(Seat(user, campaign, is_judge=True, action_key=action_key)) as draft:
        draft.announce(CampaignFounded(name))
        draft.entry.undoable = False
    return Seat(user, draft.campaign, is_judge=True)


@transaction.atomic
def personal_seat(*, user: User) -> Seat:
    """Made on first use. It has no Judge, so nobody can invite to it or start a fight in it."""
    campaign, made = Campaign.objects.get_or_create(
        personal_to=user, defaults={"name": "Your heroes"}
    )
    if made:
        Membership.objects.create(campaign=campaign, user=user, role=Role.PLAYER)
    return Seat(user, campaign, is_judge=False)


def _settings_changed(old: Edition, new: Edition) -> SettingsChanged:
    was, now = dict(old.borrowed), dict(new.borrowed)
    changed = (rule for rule in HOUSE_RULES if was.get(rule) != now.get(rule))
    return SettingsChanged(
        edition=new.key if new.key != old.key else "",
        house_rules=tuple((rule, now.get(rule, new.key)) for rule in changed),
    )


def change_settings(
    *,
    seat: Seat,
    name: str | None = None,
    edition: str | None = None,
    options: Mapping[str, object] | None = None,
    archived: bool | None = None,
) -> Campaign:
    """What is left out stays as it is."""
    seat.require_judge()
    keys = {f"{rule}_from": (options or {}).get(f"{rule}_from", "") for rule in HOUSE_RULES}
    for field, key in (keys | {"edition": edition or ""}).items():
        if key not in ("", *EDITIONS):
            raise Refusal("There is no such edition.", field=field)
    with writing(seat) as draft:
        campaign = draft.campaign
        before, played = (campaign.name, campaign.edition_key, campaign.options), campaign.edition
        campaign.name = name or campaign.name
        campaign.edition_key = edition or campaign.edition_key
        chosen = msgspec.structs.replace(campaign.options, **(options or {}))
        if chosen != campaign.options:
            campaign.option_values = msgspec.to_builtins(chosen)
        if (campaign.name, campaign.edition_key, campaign.options) != before:
            draft.announce(_settings_changed(played, campaign.edition))
        if archived is not None and archived != campaign.archived:
            campaign.archived = archived
            draft.announce(CampaignArchived(archived))
    return campaign
