from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict

from campaigns.seats import Seat
from campaigns.web.fields import LineField, ScoreField
from characters.access import keeps
from characters.editing.sections import MAX_ITEMS
from characters.importing.documents import check_of
from characters.importing.formats.own_fields import ADVANCEMENT_POOL, STUNTS
from characters.importing.reading import MAX_BYTES, MAX_CHARACTERS, MAX_MEGABYTES, Fields
from characters.importing.services import Existing, Row
from characters.models import Character, Kind
from rules.catalogs import CATALOGS
from rules.mechanics import Total
from rules.stats import ABILITIES, PRIMARIES, Stat

_IN_FIGHTS = [("unique", "One of a kind"), ("copies", "Fights as copies")]


def source_bytes(file: "UploadedFile | None", text: str) -> bytes:
    """One byte past the limit is enough to refuse it by."""
    return file.read(MAX_BYTES + 1) if file else text.encode(errors="replace")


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
        help_text=f"Text, CSV, TSV, xlsx, a Foundry VTT actor or uhweb’s own JSON. Up to "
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


def _standing(key: str, entry: Fields) -> str:
    if key == "powers" and entry["number"] is None:
        return "Needs a rank"
    if entry["mechanics"]:
        return "Works in play"
    return "In the catalog" if CATALOGS[key].find(entry["name"]) else "Custom"


def _titled(key: str, entry: Fields) -> str:
    if key == "forms":
        aside = ", ".join(f"{stat.capitalize()} {n}" for stat, n in entry["abilities"].items())
    else:
        custom = key in ("talents", "gear") and _standing(key, entry) == "Custom"
        aside = "custom" if custom else entry.get("specialty", "")
    return f"{entry['name']} ({aside})" if aside else str(entry["name"])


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
        self.health_check = check_of(reading, Total.HEALTH)
        self.karma_check = check_of(reading, Total.KARMA)
        self.powers = reading.items.get("powers", [])[:MAX_ITEMS]
        self._add("ticked", forms.BooleanField(), row.ticked)
        self._add("name", LineField(), reading.name)
        for stat in PRIMARIES:
            self._add(stat, ScoreField(signed=stat is Stat.POPULARITY), reading.scores.get(stat))
        for name, check in (("health", self.health_check), ("karma", self.karma_check)):
            # Left blank where it agrees, so that it follows a corrected ability.
            self._add(name, ScoreField(), None if check.printed == check.summed else check.printed)
            self.fields[name].widget.attrs["placeholder"] = str(check.summed or "")
        for number, power in enumerate(self.powers):
            self._add(f"power{number}", ScoreField(label=power["name"]), power["number"])
        if seat.is_judge:
            self._add("kind", forms.ChoiceField(choices=Kind.choices), row.kind)
            in_fights = forms.ChoiceField(choices=_IN_FIGHTS, widget=forms.RadioSelect)
            self._add("in_fights", in_fights, "unique" if row.unique else "copies")
        replaceable = namesake is None or keeps(seat, namesake)
        choices = [c for c in Existing.choices if replaceable or c[0] != Existing.REPLACE]
        self._add("existing", forms.ChoiceField(choices=choices), row.existing)
        unranked = (f"power{n}" for n, power in enumerate(self.powers) if power["number"] is None)
        for name in (*reading.missing, *unranked):
            self.fields[name].widget.attrs["class"] = "needed"

    def _add(self, name: str, field: forms.Field, initial: object) -> None:
        field.required, field.initial = False, initial
        self.fields[str(name)] = field

    @property
    def ability_fields(self) -> list[forms.BoundField]:
        return [self[stat.value] for stat in ABILITIES]

    @property
    def power_fields(self) -> list[tuple[forms.BoundField, Fields, str]]:
        return [(self[f"power{n}"], p, _standing("powers", p)) for n, p in enumerate(self.powers)]

    @property
    def other_lists(self) -> list[tuple[str, list[str]]]:
        reading = self.row.reading
        lists = [
            (key.capitalize(), [_titled(key, entry) for entry in entries[:MAX_ITEMS]])
            for key, entries in reading.items.items()
            if key != "powers"
        ]
        if reading.stunts:
            lists.append((STUNTS, list(map(str, reading.stunts[:MAX_ITEMS]))))
        if reading.advancement_pool:
            lists.append((ADVANCEMENT_POOL, [str(reading.advancement_pool)]))
        return lists

    @property
    def unread(self) -> str:
        return "\n".join(self.row.reading.unread)

    def apply(self) -> None:
        """Writes the valid values onto the row."""
        data, row, reading = self.cleaned_data, self.row, self.row.reading
        row.ticked, row.kind = data["ticked"], data.get("kind") or row.kind
        row.existing = data.get("existing") or row.existing
        if data.get("in_fights"):
            reading.facts["unique"] = data["in_fights"] == "unique"
        reading.name = data.get("name", reading.name)
        reading.health = data.get("health", reading.health)
        reading.karma = data.get("karma", reading.karma)
        for stat in (stat for stat in PRIMARIES if stat in data):
            reading.scores[stat] = data[stat]
            if data[stat] is None:
                del reading.scores[stat]
        for number, power in enumerate(self.powers):
            power["number"] = data.get(f"power{number}", power["number"])
