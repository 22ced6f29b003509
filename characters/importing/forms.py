from functools import cached_property
from typing import NamedTuple

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict

from campaigns.seats import Seat
from campaigns.web.fields import LineField, ScoreField
from characters.access import keeps
from characters.custom.selectors import shelves_of
from characters.editing.sections import MAX_ITEMS, has_list
from characters.importing import cautions
from characters.importing.corrections import Correction, clear_rank, correct
from characters.importing.documents import (
    check_of,
    is_earned,
    played_sum,
    sheet_warnings,
    unplayed_note,
)
from characters.importing.effects import KEYS, Effect, Spot, effect_of, every_spot_in
from characters.importing.formats.own_fields import ADVANCEMENT_POOL, STUNTS
from characters.importing.matching import Shelves
from characters.importing.reading import MAX_BYTES, MAX_CHARACTERS, MAX_MEGABYTES, Fields
from characters.importing.services import Existing, Row
from characters.karma.limits import MAX_KARMA
from characters.models import Character, Kind
from rules.catalogs import TALENTS
from rules.mechanics import Total
from rules.stats import ABILITIES, MENTAL, PHYSICAL, PRIMARIES, Stat

_IN_FIGHTS = [("unique", "One of a kind"), ("copies", "Fights as copies")]


def source_bytes(file: "UploadedFile | None", text: str) -> bytes:
    """One byte past the limit is enough to refuse it by."""
    return bytes(file.read(MAX_BYTES + 1)) if file else text.encode(errors="replace")


class SourceForm(forms.Form):
    text = forms.CharField(
        label="Paste one stat block or many",
        required=False,
        strip=False,
        widget=forms.Textarea(
            {
                "rows": 12,
                "spellcheck": "false",
                "placeholder": "Rivet\nF: Ex (20)\nA: Rm (30)\n…\nPowers:\nBody Armor: Good",
            }
        ),
    )
    file = forms.FileField(
        label="Or choose a file",
        required=False,
        widget=forms.FileInput({"data-max-bytes": MAX_BYTES}),
        help_text=f"Text, PDF, Word, CSV, xlsx, ODS, a Foundry VTT actor or JSON. Up to "
        f"{MAX_MEGABYTES} MB and {MAX_CHARACTERS:,} sheets.",
    )
    kind = forms.ChoiceField(
        label="Bring them in as",
        required=False,
        choices=[("", "NPCs, unless the file says otherwise"), ("hero", "Heroes"), ("npc", "NPCs")],
    )

    def clean(self) -> None:
        text, file = self.cleaned_data.get("text", "").strip(), self.cleaned_data.get("file")
        if text and file:
            self.add_error("file", "Give pasted text or a file, not both.")
        elif not (text or file or self.errors):
            self.add_error("text", "Paste some text, or choose a file.")


def _titled(key: str, entry: Fields) -> str:
    if key == "forms":
        scores = (f"{stat.capitalize()} {n}" for stat, n in entry["abilities"].items())
        aside = ", ".join([*scores, *(power["name"] for power in entry.get("powers", ()))])
    else:
        custom = key == "talents" and not (entry["mechanics"] or TALENTS.find(entry["name"]))
        aside = "custom" if custom else entry.get("specialty", "")
    return f"{entry['name']} ({aside})" if aside else str(entry["name"])


class Shown(NamedTuple):
    """A power or a piece of gear in the preview."""

    address: str
    effect: Effect
    rank: forms.BoundField | None
    warnings: list[str]


class RowForm(forms.Form):
    """One character in the preview. Blank values are allowed until it is saved."""

    def __init__(
        self,
        seat: Seat,
        row: Row,
        index: int,
        namesake: Character | None,
        data: QueryDict | None = None,
    ) -> None:
        super().__init__(data, prefix=f"r{index}", use_required_attribute=False)
        self.row, self.namesake, reading = row, namesake, row.reading
        self.seat, self.position = seat, index
        self.karma_earned = is_earned(reading, Total.KARMA)
        self.health_check = check_of(reading, Total.HEALTH)
        self.karma_check = check_of(reading, Total.KARMA)
        self.powers = reading.items.get("powers", [])[:MAX_ITEMS]
        self._add("ticked", forms.BooleanField(), row.ticked)
        self._add("name", LineField(), reading.name)
        for stat in PRIMARIES:
            self._add(stat, ScoreField(signed=stat is Stat.POPULARITY), reading.scores.get(stat))
        digits = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})
        karma = forms.IntegerField(min_value=0, max_value=MAX_KARMA, widget=digits)
        totals = [("health", self.health_check, ScoreField()), ("karma", self.karma_check, karma)]
        for name, check, box in totals:
            # Left blank where it agrees, so that it follows a corrected ability.
            self._add(name, box, None if check.printed == check.summed else check.printed)
            summed = played_sum(reading, Total(name), seat.campaign.edition)
            self.fields[name].widget.attrs["placeholder"] = str(summed or "")
        for number, power in enumerate(self.powers):
            if Spot(reading, "powers", number).left_out:
                continue
            rank = ScoreField(label=power["name"])
            rank.widget.attrs |= {
                "aria-label": f"Rank of {power['name']}",
                "placeholder": "Rank",
            }
            self._add(f"power{number}", rank, None if power["rankless"] else power["number"])
        if seat.is_judge:
            self._add("kind", forms.ChoiceField(choices=Kind.choices), row.kind)
            in_fights = forms.ChoiceField(choices=_IN_FIGHTS, widget=forms.RadioSelect)
            self._add("in_fights", in_fights, "unique" if row.unique else "copies")
        replaceable = namesake is None or keeps(seat, namesake)
        choices = [c for c in Existing.choices if replaceable or c[0] != Existing.REPLACE]
        self._add("existing", forms.ChoiceField(choices=choices), row.existing)
        unranked = (f"power{n}" for n, power in enumerate(self.powers) if power["number"] is None)
        for name in self.fields.keys() & {*reading.missing, *unranked}:
            self.fields[name].widget.attrs["class"] = "needed"

    def _add(self, name: str, field: forms.Field, initial: object) -> None:
        field.required, field.initial = False, initial
        self.fields[str(name)] = field

    @property
    def ability_fields(self) -> list[forms.BoundField]:
        return [self[stat.value] for stat in ABILITIES]

    @cached_property
    def _cautions(self) -> dict[str, list[str]]:
        return cautions.by_entry(self.row.reading)

    @property
    def entries(self) -> list[Shown]:
        return [
            Shown(
                f"{self.position}-{spot.catalog}-{spot.at}",
                effect_of(spot, self.seat.campaign.edition),
                self[f"power{spot.at}"] if spot.catalog == "powers" and not spot.left_out else None,
                self._cautions.get(spot.key, []),
            )
            for spot in every_spot_in(self.row.reading)
        ]

    @property
    def warnings(self) -> list[str]:
        """Those about an entry are shown with it."""
        placed = {warning for own in self._cautions.values() for warning in own}
        return [warning for warning in sheet_warnings(self.row.reading) if warning not in placed]

    @property
    def unplayed(self) -> str:
        return unplayed_note(self.row.reading, self.seat.campaign.edition)

    @property
    def other_lists(self) -> list[tuple[str, list[str]]]:
        reading = self.row.reading
        lists = [
            (key.capitalize(), [_titled(key, entry) for entry in entries[:MAX_ITEMS]])
            for key, entries in reading.items.items()
            if key not in KEYS and has_list(key, self.seat.campaign.edition)
        ]
        if reading.stunts:
            lists.append((STUNTS, list(map(str, reading.stunts[:MAX_ITEMS]))))
        if reading.advancement_pool:
            lists.append((ADVANCEMENT_POOL, [str(reading.advancement_pool)]))
        return lists

    @property
    def unread(self) -> str:
        return "\n".join(self.row.reading.unread)

    def apply(self, shelves: Shelves | None = None) -> None:
        """Writes the valid values onto the row, and drops the warnings that they settle."""
        data, row, reading = self.cleaned_data, self.row, self.row.reading
        changed = {name for name, value in data.items() if value != self.fields[name].initial}
        row.ticked, row.kind = data["ticked"], data.get("kind") or row.kind
        row.existing = data.get("existing") or row.existing
        if data.get("in_fights") and "in_fights" in changed:
            reading.facts["unique"] = data["in_fights"] == "unique"
        if "name" in changed:
            reading.name = data["name"]
            cautions.settle_name(reading)
        self._apply_scores(changed)
        for at in range(len(self.powers)):
            if f"power{at}" not in changed:
                continue
            if (rank := data[f"power{at}"]) is None:
                clear_rank(Spot(reading, "powers", at))
            else:
                spot = Spot(reading, "powers", at)
                correct(spot, Correction(rank=rank), shelves or shelves_of(self.seat))

    def _apply_scores(self, changed: set[str]) -> None:
        data, reading = self.cleaned_data, self.row.reading
        # A total that adds up has an empty box. It is forgotten only when its sum changes.
        if "health" in changed or (self["health"].initial is None and changed & {*PHYSICAL}):
            reading.health = data.get("health", reading.health)
        if "karma" in changed or (self["karma"].initial is None and changed & {*MENTAL}):
            reading.karma = data.get("karma", reading.karma)
        for stat in (stat for stat in PRIMARIES if stat in changed):
            reading.scores[stat] = data[stat]
            if data[stat] is None:
                del reading.scores[stat]
        for key in changed & {*PRIMARIES, "health", "karma"}:
            cautions.settle_score(reading, key)
        for total in (Total.HEALTH, Total.KARMA):
            if changed and check_of(reading, total).difference:
                cautions.settle_sum(reading, total)
