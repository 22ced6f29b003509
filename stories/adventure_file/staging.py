"""Setting up one of a file's encounters, as a secret draft."""

from collections.abc import Iterable, Mapping
from secrets import token_hex
from typing import Any
from uuid import UUID

from campaigns.errors import Refusal
from campaigns.journal.writing import Draft
from characters.bodies import plain
from characters.karma.awards import present_heroes
from characters.models import Character
from characters.portraits.pictures import aspect_of, digest_of
from combat.differences.services import new_difference
from combat.encounters.combatants import MAX_COMBATANTS, enlist
from combat.encounters.crowds import crowd_sheet
from combat.encounters.forms import plight_from
from combat.encounters.services import create_encounter
from combat.maps.board import grid_of
from combat.maps.drawn import DRAWN_MAPS
from combat.maps.models import AreaMap, MapPicture, Token
from combat.models import Encounter
from combat.scenes import making
from combat.scenes.editing import change
from combat.scenes.services import add_props
from rules.areas import PLAIN, Area, Grid, Spot, Terrain
from rules.combat.props import Prop
from rules.combat.state import Fight, Habits, Procedure, Side
from rules.differences import Difference
from stories.adventure_file.reading import Fields, at, named
from stories.adventures.playing import bring_heroes


class Stage:
    def __init__(self, draft: Draft, given: Fields, npcs: Mapping[str, Character], where: str):
        self.draft, self.given, self.npcs, self.where = draft, given, npcs, where
        self.grid: Grid | None = None
        self.ids: dict[str, list[str]] = {}
        """Of the combatants and props that have a key."""
        self.groups: dict[str, str] = {}
        self.in_person: set[UUID] = set()

    def set_up(self) -> Encounter:
        given, seat = self.given, self.draft.seat
        self.encounter = encounter = create_encounter(
            seat=seat, name=given["name"], draft=True, crime=given["crime"]
        )
        encounter.notes = given.get("notes", "")
        encounter.procedure = plain(Procedure(**given.get("procedure", {})))
        if "map" in given:
            with at(f"{self.where}, map"):
                self._draw(given["map"])
        if sum(each["count"] for each in (*given["combatants"], *given["crowds"])) > MAX_COMBATANTS:
            raise Refusal(f"A fight holds {MAX_COMBATANTS} combatants at most.")
        self.draft.flush()
        spots = list(map(self._spot, given["heroes_at"]))
        if team := list(present_heroes(seat).values_list("pk", flat=True)):
            bring_heroes(seat, encounter, team, spots)
        elif spots:
            self.draft.track(AreaMap.objects.get(encounter=encounter)).entrances = plain(spots)
        for section in ("combatants", "crowds"):
            for number, entry in enumerate(given[section]):
                with at(f"{self.where}, {named(section, number, entry)}"):
                    self._enlist(entry)
        if given["things"] or given["hazards"] or given["countdowns"]:
            add_props(seat=seat, encounter_id=encounter.pk, make=self._props)
        return encounter

    def _draw(self, given: Fields) -> None:
        row, drawn = AreaMap(encounter=self.encounter), DRAWN_MAPS.get(given["drawn"])
        row.drawn, row.ruler = given["drawn"], given["ruler"]
        row.columns = given.get("columns", (drawn or row).columns)
        row.rows = given.get("rows", (drawn or row).rows)
        # A drawn map that is only named comes with its own labels.
        areas = dict(drawn.grid.areas) if drawn and "columns" not in given else {}
        for mark in given["marks"]:
            area = Area(mark["label"], mark.get("terrain", Terrain.OPEN))
            areas |= {cell.name: area for cell in grid_of(row).block(mark["at"])}
        row.areas = plain({name: area for name, area in areas.items() if area != PLAIN})
        if webp := given["picture"]:
            row.picture, row.aspect = digest_of(webp), aspect_of(webp)
            MapPicture.objects.get_or_create(
                campaign=self.draft.campaign, digest=row.picture, defaults={"webp": webp}
            )
        self.grid = grid_of(self.draft.create(row))

    def _spot(self, place: str | Spot) -> Spot:
        if self.grid is None:
            raise Refusal("This fight has no map.", field="at")
        if isinstance(place, str):
            return self.grid.named(place, field="at").middle()
        if not self.grid.holds(place.cell):
            raise Refusal("That point is off the map.", field="at")
        return self.grid.settled(place)

    def _remember(self, key: str, ids: list[str]) -> None:
        if key in self.ids:
            raise Refusal(f"“{key}” is a key already.", field="key")
        if key:
            self.ids[key] = ids

    def _find(self, keys: Iterable[str], field: str) -> list[str]:
        keys = list(filter(None, keys))
        if missing := next((key for key in keys if key not in self.ids), None):
            raise Refusal(f"Nothing in this fight has the key “{missing}”.", field=field)
        return [each for key in keys for each in self.ids[key]]

    def _enlist(self, entry: Fields) -> None:
        draft, count = self.draft, entry["count"]
        npc = self.npcs[entry["npc"]] if "npc" in entry else crowd_sheet(draft, entry["name"])
        if npc.unique and (count > 1 or npc.pk in self.in_person):
            raise Refusal(f"{npc} is one of a kind, so there are no copies.", field="count")
        self.in_person.add(npc.pk)
        side, group = entry.get("side", Side.BYSTANDERS), token_hex(8) if count > 1 else ""
        if entry["group"]:
            group = self.groups.setdefault(f"{npc.pk} {side} {entry['group']}", token_hex(8))
        details: dict[str, Any] = {
            "side": side,
            "group": group,
            "hidden": entry["hidden"],
            "alias": entry.get("alias", ""),
            "habits": plain(Habits(**entry.get("habits", {}))),
        }
        if side == Side.BYSTANDERS:
            details["plight"] = plain(plight_from(entry.get("plight", {})))
        if "difference" in entry:
            if npc.unique:
                raise Refusal(f"{npc} is one of a kind. Edit the sheet.", field="difference")
            details["difference"] = plain(new_difference(Difference(), **entry["difference"]))
        rows = [enlist(draft, self.encounter, npc, **details) for _ in range(count)]
        self._remember(entry["key"], [str(row.pk) for row in rows])
        for row in rows:
            if "at" in entry:
                draft.create(Token(combatant=row, spot=plain(self._spot(entry["at"]))))

    def _props(self, fight: Fight) -> list[Prop]:
        made: list[Prop] = []
        revealing = []
        for section in ("things", "hazards", "countdowns"):
            for number, entry in enumerate(self.given[section]):
                with at(where := f"{self.where}, {named(section, number, entry)}"):
                    first, *_ = props = self._make(fight, section, entry)
                    self._remember(entry["key"], [first.id])
                made += props
                fight.props |= {prop.id: prop for prop in props}
                if entry.get("reveals"):
                    revealing.append((where, first, entry["reveals"]))
        # Last, since one countdown may reveal a later one.
        for where, countdown, keys in revealing:
            with at(where):
                shown = (*self._find(keys, "reveals"), *getattr(countdown, "reveals", ()))
                change(fight, countdown, {"reveals": shown})
        return made

    def _make(self, fight: Fight, section: str, entry: Fields) -> list[Prop]:
        people = {key: self._find(entry[key], key) for key in ("aboard", "on") if key in entry}
        driver = next(iter(self._find([entry.get("driver", "")], "driver")), "")
        props = making.MAKERS[section](fight, entry | people | {"driver": driver, "reveals": ()})
        if "at" in entry:
            fight.move_to(props[0].id, self._spot(entry["at"]))
        return props
