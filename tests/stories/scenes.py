"""Shorthand for tests of an adventure's scenes."""

from campaigns.journal.reading import entries_for, stories
from stories.adventures import selectors, services
from stories.adventures.display import card_in_play


def now(row):
    row.refresh_from_db()
    return row


def journal(seat):
    lines = [line for story in stories(seat, entries_for(seat)) for line in story.lines]
    return " ".join(word for line in lines for word in (line.text, *line.details))


def cue(judge, scene, plan, when="always"):
    return services.add_cue(seat=judge, scene_id=scene.pk, plan=plan, when=when)


def card(judge, scene):
    return card_in_play(judge, selectors.scene_for(judge, scene.pk))


def edit(judge, scene, version=None, **wanted):
    version = version or selectors.version(selectors.scene_for(judge, scene.pk))
    services.edit_scene(seat=judge, scene_id=scene.pk, version=version, **wanted)
