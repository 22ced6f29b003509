"""From an adventure to its file."""

from base64 import b64encode
from collections.abc import Iterable
from typing import Any
from uuid import UUID

import msgspec
from django.utils.text import slugify

from campaigns.errors import Refusal
from campaigns.seats import Seat
from characters.api.shapes import build_reply
from characters.exporting.sheets import Sheet, sheets_of
from characters.models import Character, Portrait
from combat.maps.models import MapPicture
from stories.adventure_file.fights import FightWriter, filled
from stories.adventure_file.links import former_names
from stories.adventure_file.reading import Fields, check_file
from stories.adventure_file.shapes import FORMAT, VERSION
from stories.adventures.contents import Contents, contents_of
from stories.adventures.display import CueCard, SceneCard
from stories.adventures.forms import fields_of
from stories.adventures.models import Adventure, When
from stories.adventures.plans import plan_of

_KEY_LENGTH = 40
_REVEALS_NOTHING = {"kind": "reveal"}
"""What is left of a cue whose entries have all been removed."""


def export_adventure(seat: Seat, adventure: Adventure) -> bytes:
    """As it was prepared: nothing in it is played, given or shared."""
    seat.require_judge()
    document = _Writer(seat, contents_of(seat, adventure)).document()
    data = msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n"
    try:
        check_file(data)
    except Refusal as error:
        why = str(error).removeprefix("Nothing was brought in. ")
        raise Refusal(f"No campaign could take this adventure’s file. {why}") from None
    return data


def _keys_for(rows: Iterable[Any]) -> dict[UUID, str]:
    keys: dict[UUID, str] = {}
    for row in rows:
        key = slugify(str(row))[:_KEY_LENGTH] or "unnamed"
        keys[row.pk] = f"{key}+{len(keys)}" if key in keys.values() else key
    return keys


class _Writer:
    def __init__(self, seat: Seat, contents: Contents) -> None:
        self.seat, self.contents = seat, contents
        fights = (table.encounter for table in contents.tables.values())
        self.keys = _keys_for([*contents.npcs, *contents.entries, *contents.notes, *fights])
        scenes = (card.scene.pk for card in contents.cards)
        self.formerly = former_names(seat, [contents.adventure.pk, *scenes, *self.keys])
        self.pictures: dict[str, str] = {}
        """The file's key for each digest."""

    def document(self) -> Fields:
        contents, adventure = self.contents, self.contents.adventure
        sheets = zip(contents.npcs, sheets_of(self.seat, contents.npcs), strict=True)
        return filled(
            {
                "format": FORMAT,
                "version": VERSION,
                "name": adventure.name,
                **self._texts(adventure, "summary"),
                "scenes": list(map(self._scene, contents.cards)),
                "notes": [self._pictured(note, "title", "text") for note in contents.notes],
                "world": [
                    self._pictured(e, "name", "text", "secret_text") for e in contents.entries
                ],
                "encounters": list(map(self._encounter, contents.tables)),
                "npcs": [self._npc(npc, sheet) for npc, sheet in sheets],
                "pictures": self._packed(),
            }
        )

    def _texts(self, row: Any, *fields: str) -> Fields:
        return {field: getattr(row, field) for field in fields} | {
            "formerly": self.formerly.get(row.pk)
        }

    def _picture(self, digest: str) -> str:
        return digest and self.pictures.setdefault(digest, f"picture{len(self.pictures) + 1}")

    def _packed(self) -> dict[str, str]:
        wanted = {"campaign": self.seat.campaign, "digest__in": list(self.pictures)}
        stored: list[Portrait | MapPicture] = [
            *Portrait.objects.filter(**wanted),
            *MapPicture.objects.filter(**wanted),
        ]
        return {self.pictures[row.digest]: b64encode(row.webp).decode() for row in stored}

    def _pictured(self, row: Any, *fields: str) -> Fields:
        heading = {"key": self.keys[row.pk], "kind": row.kind}
        return filled(heading | self._texts(row, *fields) | {"picture": self._picture(row.picture)})

    def _scene(self, card: SceneCard) -> Fields:
        return filled(
            {
                "name": card.scene.name,
                **self._texts(card.scene, "read_aloud", "notes"),
                "place": card.place and self.keys[card.place.pk],
                "cast": [self.keys[each.pk] for each in card.cast if each.is_npc],
                "encounter": card.fight and self.keys[card.fight.pk],
                "cues": [cue for cue in map(self._cue, card.cues) if cue != _REVEALS_NOTHING],
            }
        )

    def _cue(self, card: CueCard) -> Fields:
        cue, plan = card.cue, plan_of(card.cue)
        fields: Fields = (
            fields_of(plan) if plan else {"note": cue.note_id and self.keys[cue.note_id]}
        )
        reveals = [self.keys.get(UUID(key)) for key in fields.get("reveals", ())]
        fields |= {"reveals": list(filter(None, reveals))}
        timed = filled(fields) and cue.when != When.ALWAYS
        return filled({"kind": cue.kind, "when": cue.when if timed else ""} | fields)

    def _encounter(self, key: UUID) -> Fields:
        table = self.contents.tables[key]
        picture = self._picture(table.board.row.picture) if table.board else ""
        fields = FightWriter(table, self.keys.__getitem__).fields(picture)
        return filled(
            {"key": self.keys[key]} | self._texts(table.encounter, "name", "notes") | fields
        )

    def _npc(self, npc: Character, sheet: Sheet) -> Fields:
        build = build_reply(sheet.build)
        facts = {name: value for name, value in sheet.facts.items() if name != "kind"}
        build["secondaries"] = msgspec.to_builtins(sheet.build.secondaries)
        return filled(
            {
                "key": self.keys[npc.pk],
                **self._texts(npc, "name"),
                **facts,
                "karma": sheet.karma,
                "emblem": filled({"icon": npc.emblem_icon, "colors": npc.emblem_colors}),
                "portrait": self._picture(npc.portrait),
                **build,
                "stunts": list(sheet.stunts),
            }
        )
