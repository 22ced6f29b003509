"""Keeping a fight's states true when something changes outside the engine.

A controller can be felled from their sheet, and a token dragged into smoke.
"""

from django.db.models import Q

from campaigns.journal.writing import Draft
from characters.bodies import store_vitals
from characters.chance import new_dice
from characters.models import Vitals
from combat.changes import report
from combat.models import Combatant, Encounter
from combat.order_view import seen_by_players
from combat.play.aftermath import carry_to_sheets
from combat.table import Table, load_table, store_table
from rules.combat.actions import Action, Dismiss, Settle
from rules.combat.engine import run
from rules.combat.play import by_default
from rules.events import Event

_BODILY = ("damage", "mental_damage", "state", "stunned_until", "marks", "settings", "hyper")


def follow_through(draft: Draft, table: Table, action: Action) -> list[Event]:
    """Runs an action that asks nobody anything, and stores what it changes."""
    dice, spots = new_dice(), table.fight.spots
    events = run(table.fight, action, dice, policy=by_default).events
    if events or table.props or table.fight.spots != spots or not isinstance(action, Settle):
        store_table(table, draft)
        report(draft, table, *events)
        carry_to_sheets(draft, table, events)
        draft.entry.rolled |= dice.used
    return events


def settle(draft: Draft, encounter: Encounter) -> None:
    """A paused fight catches up when it resumes, and a finished one never does."""
    draft.flush()
    if encounter.halted:
        return
    table = load_table(draft.track(encounter), draft.campaign, draft)
    seen = seen_by_players(table)
    if follow_through(draft, table, Settle()):
        draft.entry.routine = False
    if seen_by_players(table) != seen:
        draft.refresh_players()


def keep_fights_settled(draft: Draft) -> None:
    """Runs at the end of every entry. A fight's own entries need no settling, bar a resumption."""
    resumed = draft.changed("encounter", "paused")
    if draft.entry.topic and not resumed:
        return
    sheets = draft.changed("character", "build", "form_id")
    bodies = draft.changed("vitals", *_BODILY)
    arrivals = draft.changed("combatant", "present")
    if not (resumed or sheets or bodies or arrivals):
        return
    rows = Combatant.objects.filter(
        Q(character__in=sheets) | Q(vitals__in=bodies) | Q(pk__in=arrivals)
    )
    touched = Encounter.objects.filter(
        Q(pk__in=resumed) | Q(pk__in=rows.values("encounter")),
        campaign=draft.campaign,
        present=True,
        paused=False,
        finished_at=None,
    )
    fights = list(touched)
    # A hero may be lined up for many fights in which nothing has happened yet.
    begun = _fights_with_states(draft) if any(not each.running for each in fights) else set()
    for encounter in fights:
        if encounter.running or str(encounter.pk) in begun:
            settle(draft, encounter)


def _fights_with_states(draft: Draft) -> set[str]:
    marked = Vitals.objects.filter(campaign=draft.campaign, present=True).exclude(marks=[])
    return {mark.get("fight") for marks in marked.values_list("marks", flat=True) for mark in marks}


def abandon(draft: Draft, table: Table) -> None:
    """Ends what a discarded fight put on its fighters. Its line-up stays, for an undo."""
    fight = table.fight
    run(fight, Dismiss(tuple(fight.fighters)), new_dice(), policy=by_default)
    for key, row in table.rows.items():
        store_vitals(row.vitals, fight.departed[key].vitals)
