"""A sheet as labeled fields, for stat blocks and rosters. `formats.own_fields` reads them."""

import re

import msgspec

from characters.exporting.sheets import Sheet
from characters.importing.formats.own_fields import (
    ADVANCEMENT_POOL,
    DETAILS,
    ENTRIES,
    FACTS,
    HYPERKINETIC,
    NO_RANK,
    STUNTS,
    entry_in,
)
from characters.importing.matching import fields_of, usual_fields
from characters.importing.progress import StuntRecord, stunt_in
from characters.importing.reading import Fields
from rules.build import Build, Nature
from rules.editions import CORE
from rules.mechanics import Total
from rules.ranks import rank_of
from rules.stats import PRIMARIES, SECONDARIES, Stat
from rules.totals import total_of

_LINE_BREAKS = re.compile("[\x85\u2028\u2029]")


def ranked(score: int) -> str:
    return f"{rank_of(score).label} ({score})"


def scores_of(build: Build) -> dict[Stat, int]:
    """The nine, and the halves that were split off."""
    halves = (half for half in SECONDARIES if half in build.secondaries)
    return {stat: build.score(stat) for stat in (*PRIMARIES, *halves)}


def totals_of(sheet: Sheet) -> dict[str, int]:
    totals = {"Health": total_of(sheet.build, Total.HEALTH).value, "Karma": sheet.karma}
    return totals | ({ADVANCEMENT_POOL: sheet.advancement_pool} if sheet.advancement_pool else {})


def facts_of(sheet: Sheet) -> dict[str, str]:
    facts = sheet.facts | {"origin": sheet.build.origin}
    if sheet.build.nature is not Nature.LIVING:
        facts["nature"] = sheet.build.nature.value
    return {
        label: "yes" if facts[key] is True else facts[key]
        for label, key in FACTS.items()
        if facts.get(key)
    }


def lists_of(build: Build) -> dict[str, list[str]]:
    lists = {
        label: [_entry_line(key, fields_of(entry)) for entry in getattr(build, key)]
        for label, key in ENTRIES.items()
    }
    surges = build.hyperkinetic.items()
    return lists | {HYPERKINETIC: [f"{CORE.full_name(s)}: {text}".strip() for s, text in surges]}


def all_lists_of(sheet: Sheet) -> dict[str, list[str]]:
    return lists_of(sheet.build) | {STUNTS: list(map(_stunt_line, sheet.stunts))}


def _stunt_line(stunt: StuntRecord) -> str:
    words = " ".join(str(stunt).split()).replace(DETAILS, '("')
    said, fields = stunt_in(words), msgspec.structs.asdict(stunt)
    return _with_details(words, {f: value for f, value in fields.items() if value != said.get(f)})


def _entry_line(key: str, fields: Fields) -> str:
    qualifier = fields.get("specialty") or fields.get("person")
    name = f"{fields['name']} ({qualifier})" if qualifier else fields["name"]
    said = [NO_RANK if fields["rankless"] else ranked(fields["number"])] if key == "powers" else []
    said += filter(None, [fields["note"]])
    words = " ".join(f"{name}: {'. '.join(said)}".split()) if said else " ".join(name.split())
    words = words.replace(DETAILS, '("')
    # Reading the words back shows exactly what they fail to say.
    details = _beyond(fields, entry_in(key, words))
    details.pop("mechanics", None)
    # The other details may pick one of the catalog's variants.
    if fields.get("mechanics") != entry_in(key, words, details).get("mechanics"):
        details["mechanics"] = fields["mechanics"]
    return _with_details(words, details)


def _with_details(words: str, details: Fields) -> str:
    if not details:
        return words
    text = msgspec.json.encode(details).decode()
    return f"{words} " + _LINE_BREAKS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _beyond(fields: Fields, known: Fields) -> Fields:
    details = {field: value for field, value in fields.items() if value != known[field]}
    for nested in details.keys() & {"limitations", "powers"}:
        details[nested] = [
            {"name": part["name"]} | _beyond(part, usual_fields(nested, part["name"]))
            for part in details[nested]
        ]
    return details
