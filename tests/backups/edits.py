"""Changes to single values of a campaign file, and a walk over the pages that might show them."""

import copy
import json
from collections import defaultdict

from django.db.models import Model

from campaigns.models import Membership, Role
from characters.models import Character
from combat.models import Combatant
from tests.access.walk import ROUTES
from tests.factories import UserFactory
from uhweb.campaign_file.rows import BadRow, NewIds, row_from
from uhweb.campaign_file.tables import tables

NOBODY = "00000000-0000-4000-8000-000000000000"
NUMBERS = [0, -1, 7, 999, 9999, -(10**6), 10**9, 2 * 10**10, -2 * 10**10, 2**62]
TEXTS = ["", "zzz", "{0} <b>/%s", "x" * 79, "x" * 30_000, NOBODY, "9999-12-31", "0001-01-01"]
SHAPES = [None, [], {}, [None], {"zzz": 1}, "zzz", 7, True]

_ALWAYS_REFUSED = {
    ("campaigns.entry", "sequence"),
    ("characters.karmaaccount", "balance"),
    ("characters.posting", "account"),
    ("characters.posting", "amount"),
}
"""Like an id, these cannot change alone, and finding that out takes a whole import."""

ARGUMENTS = {
    "campaigns.campaign": "campaign_id",
    "characters.character": "character_id",
    "combat.encounter": "encounter_id",
    "combat.combatant": "combatant_id",
    "combat.sceneprop": "prop_id",
    "calls.call": "call_id",
    "notes.note": "note_id",
    "stories.adventure": "adventure_id",
    "stories.scene": "scene_id",
    "stories.cue": "cue_id",
    "characters.loan": "loan_id",
    "characters.stunt": "stunt_id",
    "stories.worldentry": "world_id",
    "stories.scheme": "scheme_id",
    "stories.issue": "issue_id",
}
"""By table, the argument of the routes that show one of its rows."""


def _places(value, path):
    yield path, value
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from _places(value[key], (*path, key))


def places_by_kind(document):
    """Grouped, so that a rare field is picked as often as one that every journal entry has."""
    groups = defaultdict(list)
    for label, rows in document["tables"].items():
        for number, row in enumerate(rows):
            for path, value in list(_places(row, ()))[1:]:
                names = [key for key in path if isinstance(key, str) and len(key) < 30]
                if (label, names[0]) not in _ALWAYS_REFUSED and names != ["id"]:
                    groups[label, names[0], names[-1]].append(((label, number, *path), value))
    return list(groups.values())


def random_edit(groups, random):
    group = random.choice(groups)
    path, value = random.choice(group)
    alike = {bool: [not value], int: NUMBERS, float: NUMBERS, str: TEXTS}.get(type(value), SHAPES)
    return path, random.choice(random.choice([alike, alike, SHAPES, [v for _, v in group]]))


def put(container, path, value):
    for key in path[:-1]:
        container = container[key]
    container[path[-1]] = copy.deepcopy(value)


def passes_as_a_row(document, edit):
    """The quick part of the check. Whatever it raises but `BadRow` would have been a 500."""
    (label, number, *path), value = edit
    row = copy.deepcopy(document["tables"][label][number])
    put(row, path, value)
    try:
        row_from(tables()[label], json.dumps(row).encode(), NewIds())
    except BadRow:
        return False
    return row != document["tables"][label][number]


def with_edits(document, edits):
    edited = json.loads(json.dumps(document))
    for path, value in edits:
        put(edited["tables"], path, value)
    return json.dumps(edited).encode()


def rows_near(document, edit, ids):
    """The stored rows that have pages, and that the edited row names or belongs to."""
    (label, number, *_), _ = edit
    named = [v for v in document["tables"][label][number].values() if isinstance(v, str)]
    keys = [new for key in named if (new := ids.put_in(key[:40].encode()).decode()) != key[:40]]
    keys = [key for key in keys if len(key) == len(NOBODY)]
    found = [row for name in ARGUMENTS for row in tables()[name].objects.filter(pk__in=keys)]
    found += Character.objects.filter(vitals__in=keys)
    found += Combatant.objects.filter(vitals__in=keys)
    for row in list(found):
        parents = (getattr(row, name, None) for name in ("encounter", "scene", "adventure"))
        found += (parent for parent in parents if isinstance(parent, Model))
    return found


def seat_a_player(campaign):
    user = UserFactory()
    Membership.objects.create(campaign=campaign, user=user, role=Role.PLAYER)
    campaign.characters.filter(kind="hero").update(owner=user)
    return user


def pages_of(row):
    """Every page and API reply whose address takes only this row's id."""
    argument = ARGUMENTS[row._meta.label_lower]
    routes = (r for r in ROUTES if r.arguments == (argument,) and r.name != "stream")
    return [route.url({argument: row.pk}) for route in routes if "args" not in route.expectation]
