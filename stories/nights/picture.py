"""The night's best moment, among the comic panels that the players saw."""

from uuid import UUID

from campaigns.journal.lines import load_event
from campaigns.journal.reading import story_of
from campaigns.models import Campaign
from campaigns.seats import guest_at
from combat.moments.panels import moment_of, script
from combat.moments.spotting import VICTORY, Highlight, highlights
from combat.order_view import order_of
from combat.table import Table, load_table
from rules.combat.state import Side
from rules.events import Who
from stories.nights.facts import Bout, Night
from stories.nights.models import Figure, Picture
from stories.nights.phrases import Pen


def best_moment(
    campaign: Campaign, night: Night, bouts: list[Bout], pen: Pen
) -> tuple[UUID, Picture] | None:
    """With its entry."""
    seat, found = guest_at(campaign), []
    for bout in bouts:
        table = load_table(bout.encounter, campaign)
        order = order_of(table, public=True)
        for entry in (each for each in night.entries if each.topic == bout.encounter.pk):
            moment = moment_of(story_of(seat, entry), order)
            if moment and moment.kind != VICTORY:
                spotted = highlights(map(load_event, entry.public_events))
                highlight = next(each for each in spotted if each.kind == moment.kind)
                found.append((_worth(highlight, table, bout), moment, highlight, table))
    if not found:
        return None
    # Of equals, the latest.
    _, best, highlight, table = max(reversed(found), key=lambda each: each[0])
    figures = (_figure(table, highlight.doer), _figure(table, highlight.target))
    names = list(dict.fromkeys(figure.name for figure in figures if figure))
    caption = pen.sentence("caption", who=" and ".join(names) or "the scene")
    return best.id, Picture(best.sound, caption, *figures)


def _worth(highlight: Highlight, table: Table, bout: Bout) -> tuple[bool, bool, int]:
    """A hero's doing, then against a foe who is not one of a gang, then the bigger kind."""
    doer = table.rows.get(highlight.doer.id) if highlight.doer else None
    villains = {str(meeting.rows[0].pk) for meeting in bout.meetings if len(meeting.rows) == 1}
    return (
        doer is not None and doer.side == Side.HEROES,
        highlight.target is not None and highlight.target.id in villains,
        -list(script().kinds).index(highlight.kind),
    )


def _figure(table: Table, who: Who | None) -> Figure | None:
    if who is None:
        return None
    if prop := table.fight.props.get(who.id):
        return Figure(who.name, scenery=str(prop.__struct_config__.tag))
    row = table.rows.get(who.id)
    if row is None:
        return None
    # The face that went with the name at the time.
    masked = row.alias or row.hidden or table.fight.fighters[who.id].who.name != who.name
    return Figure(who.name, None if masked else row.character_id, row.side)
