"""A reading as the API's CHARACTER, with the warnings that follow from its present values."""

from typing import Any, NamedTuple

import msgspec

from campaigns.models import NAME_LENGTH
from characters.editing.sections import MAX_FORMS, MAX_ITEMS, NOTE_LENGTH
from characters.importing.cautions import standing
from characters.importing.effects import Spot, effect_of, name_key, spots_in
from characters.importing.facts import PROSE
from characters.importing.labels import LISTS
from characters.importing.matching import fields_of
from characters.importing.reading import Fields, Reading, quoted
from characters.story.selectors import TEXT_LENGTH
from rules.build import Build, Quirk
from rules.editions import CORE, Edition
from rules.mechanics import Adjustment, Total
from rules.playable import PRINTED_HEALTH as PRINTED_HEALTH
from rules.stats import ABILITIES, MENTAL, PHYSICAL, SECONDARIES, Stat
from rules.totals import total_of
from rules.wording import listed

_NOT_UNDERSTOOD = "Not understood when this sheet was imported:"
_LEFT_OUT = "Left out when this sheet was imported:"
_USUAL = Build(abilities={})


class Check(NamedTuple):
    """Health or Karma, as printed and as the abilities add up."""

    printed: int | None
    summed: int | None

    @property
    def value(self) -> int | None:
        return self.summed if self.printed is None else self.printed

    @property
    def difference(self) -> int:
        return 0 if self.printed is None or self.summed is None else self.printed - self.summed


def check_of(reading: Reading, total: Total, *, quirks: bool = True) -> Check:
    printed, stats = (
        (reading.health, PHYSICAL) if total is Total.HEALTH else (reading.karma, MENTAL)
    )
    if any(stat not in reading.scores for stat in stats):
        return Check(printed, None)
    items = [item for key in LISTS if key != "quirks" for item in reading.kept(key)]
    items += (each for each in reading.kept("quirks") if quirks or each["name"] == PRINTED_HEALTH)
    effects = (mechanic for item in items for mechanic in item["mechanics"])
    adjustments = [effect for effect in effects if effect["kind"] == "total"]
    carrier = Quirk(id="", name="", mechanics=msgspec.convert(adjustments, tuple[Adjustment, ...]))
    return Check(printed, total_of(Build(abilities=reading.scores, quirks=(carrier,)), total).value)


def played_sum(reading: Reading, total: Total, edition: Edition) -> int | None:
    return check_of(reading, total, quirks=edition.quirks).summed


def unplayed_note(reading: Reading, edition: Edition) -> str:
    """One line on what the file has and the edition lacks. Blank if there is nothing."""
    forms = reading.kept("forms")
    powers = [*reading.kept("powers"), *(p for form in forms for p in form.get("powers", ()))]
    has = {
        "halves": not edition.halves
        and (
            any(edition.rolled(stat) is not stat for stat in reading.scores)
            or any(form.get("secondaries") for form in forms)
        ),
        "quirks": not edition.quirks
        and any(quirk["name"] != PRINTED_HEALTH for quirk in reading.kept("quirks")),
        "rank conditionals": not edition.rank_conditionals
        and (reading.hyperkinetic or any(power.get("conditional") for power in powers)),
    }
    if not any(has.values()):
        return ""
    lacking = listed([name for name, found in has.items() if found])
    note = f"Its {lacking} are kept, but {edition.name} does not use them"
    health, played = check_of(reading, Total.HEALTH), played_sum(reading, Total.HEALTH, edition)
    if played is None or played == health.summed:
        return f"{note}."
    return f"{note}, so Health is {max(played + health.difference, 0)}."


def unranked(reading: Reading) -> list[Fields]:
    return [power for power in reading.kept("powers") if power["number"] is None]


def document_of(reading: Reading) -> dict[str, Any]:
    """A value that could not be read is None."""
    document, _ = _fitted(reading)
    health, karma = check_of(reading, Total.HEALTH), check_of(reading, Total.KARMA)
    if health.difference:
        # Health is always worked out, so a sheet needs something that accounts for the rest.
        quirk = Quirk(
            name=PRINTED_HEALTH,
            note=f"The imported sheet gave Health {health.printed}. Remove this to use the sum.",
            mechanics=(Adjustment(Total.HEALTH, amount=health.difference),),
        )
        document["quirks"] = [*document["quirks"][: MAX_ITEMS - 1], fields_of(quirk)]
    return document | {
        "abilities": {stat.value: reading.scores.get(stat) for stat in ABILITIES},
        "secondaries": {s.value: reading.scores[s] for s in SECONDARIES if s in reading.scores},
        "resources": reading.scores.get(Stat.RESOURCES),
        "popularity": reading.scores.get(Stat.POPULARITY),
        "hyperkinetic": {stat.value: text for stat, text in reading.hyperkinetic.items()},
        "health": {"current": health.value, "max": health.value},
        "karma": karma.value,
        "advancement_pool": reading.advancement_pool,
    }


def preview_of(reading: Reading, edition: Edition = CORE) -> dict[str, Any]:
    """It can be sent back as the file, so it has even what the edition sets aside."""
    warnings = [*warnings_of(reading), *filter(None, [unplayed_note(reading, edition)])]
    found = {"place": reading.place, "warnings": warnings, "unread": reading.unread}
    effects = [effect_of(spot, edition).plain() for spot in spots_in(reading)]
    return document_of(reading) | found | {"effects": effects}


def _fitted(reading: Reading) -> tuple[dict[str, Any], list[str]]:
    """The name, story and lists within a sheet's limits, and what had to be cut for that."""
    cuts: list[str] = []
    notes = list(reading.unread)

    def cut(text: str, length: int, what: str) -> str:
        if len(text) > length:
            cuts.append(f"{what} was cut to {length:,} characters.")
        return text[:length]

    document: dict[str, Any] = {"name": cut(reading.name, NAME_LENGTH, "The name") or None}
    for key in (*LISTS, "forms"):
        most, entries = MAX_FORMS if key == "forms" else MAX_ITEMS, reading.kept(key)
        if len(entries) > most:
            cuts.append(f"A sheet holds {most} {key}. The rest are named in the notes.")
            notes += (entry["name"] for entry in entries[most:])
        document[key] = [dict(entry) for entry in entries[:most]]
        for entry in document[key]:
            lengths = {"name": NAME_LENGTH, "specialty": NAME_LENGTH, "note": NOTE_LENGTH}
            for field in (f for f in lengths if len(entry.get(f, "")) > lengths[f]):
                notes.append(entry[field])
                entry[field] = cut(entry[field], lengths[field], quoted(entry[field]))
    if len(reading.stunts) > MAX_ITEMS:
        cuts.append(f"A sheet holds {MAX_ITEMS} stunts. The rest are named in the notes.")
        notes += map(str, reading.stunts[MAX_ITEMS:])
    document["stunts"] = [
        msgspec.structs.asdict(stunt) | {"name": cut(stunt.name, NAME_LENGTH, quoted(stunt.name))}
        for stunt in reading.stunts[:MAX_ITEMS]
    ]
    document |= reading.facts
    _add_notes(document, reading, notes)
    for field in (field for field in PROSE if field in document):
        document[field] = cut(document[field], TEXT_LENGTH, f"The {field.replace('_', ' ')} field")
    return document, cuts


def _add_notes(document: dict[str, Any], reading: Reading, notes: list[str]) -> None:
    left_out = [Spot(reading, *place).words for place in reading.left_out]
    for title, lines in ((_NOT_UNDERSTOOD, notes), (_LEFT_OUT, left_out)):
        if lines:
            kept = (document.get("private_notes", ""), title, "\n".join(lines))
            document["private_notes"] = "\n\n".join(filter(None, kept))


def is_earned(reading: Reading, total: Total) -> bool:
    """Our own exports, which say their kind, give the Karma that is left after play."""
    return total is Total.KARMA and "kind" in reading.facts


def warnings_of(reading: Reading) -> list[str]:
    warnings = sheet_warnings(reading)
    for spot in spots_in(reading):
        if spot.guess:
            other = spot.works_as and name_key(spot.works_as) != spot.key
            like = f"will work as {spot.works_as}" if other else "has an effect read from its text"
            warnings.append(f"{spot.name} {like}. That is a guess.")
        if spot.unranked:
            warnings.append(f"{spot.name} has no rank. Give it one, or it stays without one.")
    return warnings


def sheet_warnings(reading: Reading) -> list[str]:
    """Less those that the preview shows as marks on an entry."""
    warnings = standing(reading)
    if missing := reading.missing:
        warnings.append(f"Still needed: {', '.join(field.capitalize() for field in missing)}.")
    for total, what in ((Total.HEALTH, "Health"), (Total.KARMA, "Karma")):
        check = check_of(reading, total)
        if check.difference and not is_earned(reading, total):
            warnings.append(
                f"{what} is given as {check.printed}, but the abilities add up to {check.summed} "
                f"({check.difference:+}). The {check.printed} is kept."
            )
    absent = [stat for stat in (Stat.RESOURCES, Stat.POPULARITY) if stat not in reading.scores]
    if absent:
        names = " or ".join(stat.capitalize() for stat in absent)
        usual = " and ".join(str(_USUAL.score(stat)) for stat in absent)
        warnings.append(f"No {names} was read. Left blank, a new sheet’s {usual} will stand in.")
    if count := len(reading.unread):
        lines = "1 line was" if count == 1 else f"{count} lines were"
        warnings.append(f"{lines} not understood, and will be kept in the private notes.")
    return warnings + _fitted(reading)[1]
