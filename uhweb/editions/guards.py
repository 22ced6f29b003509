"""A fight is played by one set of rules from start to finish, whatever is undone or redone.

Its turn holds things that only some rules make, and a waiting action is run again with the dice
that it has. A roll that waits for Karma needs no guard, since it keeps the terms it was thrown on.
"""

from typing import Any

import msgspec
from django.db.models import Q

from campaigns.errors import Refusal
from campaigns.journal.dependencies import Dependency, changed
from campaigns.journal.writing import Draft
from campaigns.models import Campaign, Change, Entry
from combat.models import RUNNING_PHASES, Encounter
from rules.combat.state import Phase
from rules.editions import EDITIONS, Edition
from rules.house_rules import fight_alike
from rules.options import Options

_RULES = ("edition_key", "option_values")


def reason_to_wait(campaign: Campaign, old: Edition, new: Edition) -> str:
    """Why the rules cannot change just now, or ""."""
    if fight_alike(old, new):
        return ""
    begun = Q(phase__in=RUNNING_PHASES) | Q(pending__isnull=False)
    fight = (
        Encounter.objects.filter(begun, campaign=campaign, present=True).order_by("name").first()
    )
    if fight is None:
        return ""
    if fight.phase in RUNNING_PHASES:
        return f"That changes how fights are played, and “{fight}” has begun. End it first."
    return f"That changes how fights are played, and “{fight}” is waiting on an answer."


def keep_rules_through_a_fight(draft: Draft) -> None:
    campaign = draft.campaign
    if not draft.changed("campaign", *_RULES):
        return
    key, values = (
        draft.before("campaign", field).get(campaign.pk, getattr(campaign, field))
        for field in _RULES
    )
    was, now = msgspec.convert(values, Options).borrowed, campaign.options.borrowed
    if reason := reason_to_wait(campaign, EDITIONS[key].borrowing(was), campaign.edition):
        rule = min((rule for rule, _ in set(was) ^ set(now)), default="")
        raise Refusal(reason, field=f"{rule}_from" if key == campaign.edition_key else "edition")


def _may_change_fights(field: str, before: Any, after: Any) -> bool:
    if field == "edition_key":
        return not fight_alike(EDITIONS[before], EDITIONS[after])
    return msgspec.convert(before, Options).borrowed != msgspec.convert(after, Options).borrowed


def under_the_rules(group: list[Entry]) -> list[Dependency]:
    """A fight rests on the rules before it, and a change of rules on the end of every fight."""
    settings = Change.objects.filter(key=group[0].campaign_id, field__in=_RULES)
    changes = settings.values_list("entry", "field", "before", "after")
    entries = [pk for pk, field, was, now in changes if _may_change_fights(field, was, now)]
    if not entries:
        return []
    new_rules = Q(pk__in=entries)
    set_aside = Encounter.objects.filter(campaign=group[0].campaign_id, phase__in=RUNNING_PHASES)
    ended = Q(field="phase", after=Phase.OVER.value)
    discarded = Q(field="present", after=False, key__in=set_aside.values("pk"))
    return [
        Dependency(new_rules, readers=changed(kind="encounter", field__in=("phase", "pending"))),
        Dependency(changed(ended | discarded, kind="encounter"), readers=new_rules),
    ]
