"""Keeping a fight's states true when something changes outside the engine.

A controller can be felled from their sheet, and a token dragged into smoke.
"""

from django.db.models import Q

from campaigns.journal.writing import Draft
from characters.bodies import store_vitals
from characters.chance import new_dice
from combat.changes import report
from combat.models import RUNNING_PHASES, Encounter
from combat.order_view import seen_by_players
from combat.table import Table, load_table, store_table
from rules.combat.actions import Action, Dismiss, Settle
from rules.combat.engine import run
from rules.combat.play import by_default
from rules.events import Event


def follow_through(draft: Draft, table: Table, action: Action) -> list[Event]:
    """Runs an action that asks nobody anything, and stores what it changes."""
    dice = new_dice()
    events = run(table.fight, action, dice, policy=by_default).events
    if events or not isinstance(action, Settle):
        store_table(table, draft)
        report(draft, table, *events)
        draft.entry.rolled |= dice.used
    return events


def settle(draft: Draft, encounter: Encounter) -> None:
    draft.flush()
    table = load_table(draft.track(encounter), draft.campaign, draft)
    seen = seen_by_players(table)
    if follow_through(draft, table, Settle()):
        draft.entry.routine = False
        if seen_by_players(table) != seen:
            draft.refresh_players()


def keep_fights_settled(draft: Draft) -> None:
    """Runs at the end of every entry. A fight's own entries and undos need no settling."""
    sheets = draft.changed("character", "build", "form_id")
    bodies = draft.changed(
        "vitals", "damage", "mental_damage", "state", "stunned_until", "marks", "settings", "hyper"
    )
    if draft.entry.topic or draft.entry.reverses or not (sheets or bodies):
        return
    touched = Q(combatants__character__in=sheets) | Q(combatants__vitals__in=bodies)
    running = Encounter.objects.filter(
        touched, campaign=draft.campaign, present=True, paused=False, phase__in=RUNNING_PHASES
    )
    for encounter in running.distinct():
        settle(draft, encounter)


def abandon(draft: Draft, table: Table) -> None:
    """Ends what a discarded fight put on its fighters. Its line-up stays, for an undo."""
    fight = table.fight
    run(fight, Dismiss(tuple(fight.fighters)), new_dice(), policy=by_default)
    for key, row in table.rows.items():
        store_vitals(row.vitals, fight.departed[key].vitals)
