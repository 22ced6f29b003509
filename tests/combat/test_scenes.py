"""A scene through the API and the Judge's drawers. The rules are in tests/rules/scenes."""

import pytest

from campaigns.journal.reading import latest_in_effect
from characters.models import Character
from tests.combat.fights import GOOD, post, stored_state


def listed(bout, kind, key, by=None):
    return next((each for each in bout.get(by)[kind] if each["id"] == key), None)


def next_turn(bout):
    return bout.post("next", new_turn=True)


@pytest.mark.parametrize(
    ("given", "material", "pounds"),
    [
        ({"name": "Safe door", "material": "Rm", "pounds": 900}, "Remarkable", 900),
        ({"name": "Slab", "material": 20}, "Excellent", None),
        ({"name": "Plate", "material": "Steel", "inches": 1}, "Excellent", None),
        ({"name": "lamp post"}, "Excellent", 800),
        ({"kind": "Van", "name": "Getaway van"}, "Good", 6000),
    ],
)
def test_a_thing_is_typed_or_taken_from_the_catalog(bout, given, material, pounds):
    thing = listed(bout, "things", bout.post("things", **given)["id"], bout.player)
    assert (thing["name"], thing["broken"]) == (given["name"], False)
    assert (thing["material"], thing["pounds"]) == (material, pounds)


@pytest.mark.parametrize(
    ("route", "given", "field"),
    [
        ("things", {}, "name"),
        ("things", {"name": "Blob"}, "material"),
        ("things", {"name": "Blob", "material": "cheese"}, "material"),
        ("things", {"kind": "Blob"}, "kind"),
        ("things", {"kind": "Wall", "area": "B2"}, "area"),
        ("things", {"kind": "Wall", "pounds": -1}, "pounds"),
        ("hazards", {"kind": "Boredom"}, "kind"),
        ("hazards", {"kind": "Fire", "areas": "B2"}, "areas"),
        ("countdowns", {"name": "Bomb", "turns": 0}, "turns"),
    ],
)
def test_a_mistake_names_its_field_and_adds_nothing(bout, route, given, field):
    before = stored_state()
    assert field in bout.post(route, expect=400, **given)
    assert stored_state() == before


def test_things_of_one_kind_are_told_apart_without_counting_the_hidden(bout):
    names = [bout.post("things", kind="Crate", hidden=h)["name"] for h in (False, True, False)]
    assert names == ["Crate", "Crate 2", "Crate 2"]


def test_a_scene_has_a_limit(bout, monkeypatch):
    monkeypatch.setattr("combat.scenes.services.MAX_PROPS", 1)
    bout.post("things", kind="Wall")
    assert "at most" in bout.post("things", kind="Wall", expect=400)["detail"]


def test_an_attack_breaks_a_thing_and_an_undo_mends_it(bout):
    wall = bout.post("things", name="Wall", material="Ty")["id"]
    reply = bout.attack(target=wall, defense="none", dice={"attack": 50})
    assert (reply["color"], reply["effect"]) == ("green", "break")
    assert listed(bout, "things", wall)["broken"]
    bout.undo()
    assert not listed(bout, "things", wall)["broken"]


@pytest.mark.parametrize("form", ["BT", "BA"])
def test_a_thing_is_thrown_or_swung(bout, form):
    ox = bout.add("Ox", side="heroes", abilities=GOOD | {"strength": 40})
    car = bout.post("things", name="Car", material="Ex", pounds=4000)["id"]
    throw = {"type": form, "with": car, "defense": "none", "dice": {"attack": 50}}
    assert "with" in bout.attack(expect=400, **throw)
    assert bout.attack(attacker=ox, **throw)["damage"] == 20


def test_a_player_cannot_aim_at_or_lift_what_is_hidden(bout):
    bout.start(bout.rivet)
    crate, nothing = bout.post("things", kind="Crate", hidden=True)["id"], bout.sheets[bout.thug]
    for field, form in (("target", "BA"), ("with", "BT")):
        hidden, missing = (
            bout.attack(by=bout.player, expect=400, type=form, **{field: key})
            for key in (crate, nothing)
        )
        assert hidden == missing


def test_a_player_rescues_on_their_own_turn(bout):
    clerk = bout.add("Clerk", side="bystanders")
    rescue = {"rescuer": bout.rivet, "targets": [clerk]}
    bout.post("rescues", bout.player, expect=400, **rescue)
    bout.start(bout.rivet)
    assert bout.row(clerk)["initiative"] is None
    assert bout.post("rescues", bout.player, **rescue)["effect"] == "success"
    assert bout.conditions(clerk) == {"rescued"}


def test_a_countdown_brings_on_its_hazard_and_reinforcements_and_undo_hides_them(bout):
    lurker = bout.add("Lurker", hidden=True)
    details = {"consequence": "The tanks burst.", "starts": "Fire", "reveals": [lurker]}
    bomb = bout.post("countdowns", name="Fuse", turns=1, **details)["id"]
    next_turn(bout)
    assert "tanks" not in str(bout.get(bout.player)) + bout.journal(bout.player)
    before = stored_state()
    next_turn(bout)
    assert listed(bout, "countdowns", bomb, bout.player)["left"] == 0
    assert bout.health(bout.rivet) == 20
    assert all(word in bout.journal(bout.player) for word in ("tanks", "Fire", "Lurker"))
    bout.undo()
    assert stored_state() == before
    assert "Lurker" not in bout.journal(bout.player)


def test_a_thing_that_is_hidden_again_leaves_the_players_journal(bout):
    key = bout.post("things", name="Doomsday box", material="Am")["id"]
    assert "Doomsday" in bout.journal(bout.player)
    bout.patch(f"props/{key}", hidden=True)
    assert "Doomsday" not in bout.journal(bout.player) + str(bout.get(bout.player))


def test_a_token_dragged_into_fire_burns(mapped):
    mapped.post("hazards", kind="Fire", intensity="Ty", areas="C1 - C3, D4")
    next_turn(mapped)
    assert mapped.get()["hazards"][0]["areas"] == ["C1", "C2", "C3", "D4"]
    mapped.move(mapped.rivet, "C2", by=mapped.player)
    assert mapped.health(mapped.rivet) == 34


def test_a_vehicle_is_moved_with_its_crew_and_repaired(mapped):
    van = mapped.post("things", kind="Van", area="F4", driver=mapped.thug)["id"]
    mapped.patch(f"props/{van}", area="A1")
    assert mapped.token(mapped.thug)["area"] == "A1"
    mapped.attack(target=van, defense="none", dice={"attack": 50, "body": 1})
    assert listed(mapped, "things", van)["vehicle"]["control"] == "Feeble"
    mapped.patch(f"props/{van}", repair=True)
    assert listed(mapped, "things", van)["vehicle"]["control"] == "Poor"


def test_a_chase_runs_from_turn_to_turn(bout):
    van = bout.post("things", kind="Van", driver=bout.thug)["id"]
    next_turn(bout)
    race = {"quarry": bout.thug, "pursuers": [bout.rivet], "at_speed": True}
    assert bout.post("chases", **race)["quarry"] == van
    assert "quarry" in bout.post("chases", expect=400, **race)
    assert next_turn(bout)["chases"][0]["gap"] == 3 + 4 - 2


def test_a_field_of_another_kind_of_prop_is_refused(bout):
    key = bout.post("things", kind="Wall")["id"]
    reply = bout.judge.patch(f"/api/v1/props/{key}/", {"left": 2}, format="json")
    assert (reply.status_code, list(reply.json())) == (400, ["left"])


def test_a_duplicate_has_the_scene_as_it_was_set(bout):
    van = bout.post("things", kind="Van", driver=bout.thug)["id"]
    bomb = bout.post("countdowns", name="Fuse", turns=4, starts="Fire")["id"]
    bout.patch(f"props/{van}", over=True)
    bout.patch(f"props/{bomb}", left=1)
    again = bout.post("duplicate")
    (van,), (bomb,), (fire,) = again["things"], again["countdowns"], again["hazards"]
    thug = next(row["id"] for row in again["combatants"] if row["side"] == "foes")
    assert (van["broken"], van["vehicle"]["driver"]) == (False, thug)
    assert (bomb["left"], bomb["reveals"]) == (4, [fire["id"]])


def test_a_hazard_in_a_fight_yet_to_begin_touches_no_sheet(bout):
    bout.post("hazards", kind="Fire")
    assert Character.objects.get(name="Rivet").vitals.marks == []


def test_the_drawers_add_in_one_tap_and_edit_only_what_they_send(mapped, web, judge):
    page = web(judge, htmx=True)
    assert "Lamp post" in page.get(f"/{mapped.route}/scene/").content.decode()
    page.post(f"/{mapped.route}/things/", {"kind": "Van", "area": "C3", "driver": mapped.thug})
    page.post(f"/{mapped.route}/hazards/", {"kind": "Fog", "on": ""})
    page.post(f"/{mapped.route}/countdowns/", {"name": "Fuse", "turns": 3, "task": "Snip"})
    chase = {"quarry": mapped.thug, "pursuers": mapped.rivet, "gap": 2, "escape_past": 5}
    page.post(f"/{mapped.route}/chases/", chase)
    scene = mapped.get()
    props = [scene[kind][0] for kind in ("things", "hazards", "countdowns", "chases")]
    for prop in props:
        assert prop["name"] in page.get(f"/props/{prop['id']}/").content.decode()
    page.post(f"/props/{props[0]['id']}/", {"name": "Getaway van"})
    assert mapped.get()["things"] == [props[0] | {"name": "Getaway van"}]


def test_the_judge_calls_a_crash(bout):
    van = bout.post("things", kind="Van")["id"]
    post(bout.judge, f"props/{van}/crash", expect=400)
    bout.patch(f"props/{van}", pace=4)
    post(bout.judge, f"props/{van}/crash", material="steel")
    assert listed(bout, "things", van)["vehicle"]["pace"] == 0


def test_a_duplicate_hides_again_what_a_countdown_revealed(bout):
    lurker = bout.add("Lurker", hidden=True)
    bout.post("countdowns", name="Fuse", turns=1, starts="Smoke", reveals=[lurker])
    next_turn(bout)
    assert not next_turn(bout)["hazards"][0]["hidden"]
    again = bout.post("duplicate")
    assert again["hazards"][0]["hidden"]
    assert [row["name"] for row in again["combatants"] if row["hidden"]] == ["Lurker"]


def test_a_thing_stays_while_someone_has_lifted_it(bout, judge):
    crate = bout.post("things", kind="Crate")["id"]
    added = latest_in_effect(judge).pk
    bout.post("attacks", attacker=bout.rivet, target=crate, move="lift")
    assert "as a shield" in bout.undo(entry=added, expect=400)["detail"]


def test_a_hostage_is_dragged_along_on_the_map(mapped):
    clerk = mapped.add("Clerk", side="bystanders")
    mapped.move(clerk, "E2")
    mapped.post("attacks", attacker=mapped.thug, target=clerk, move="hostage")
    mapped.move(mapped.thug, "F4")
    assert mapped.token(clerk)["area"] == "F4"


def test_a_countdown_is_secret_by_either_word(bout):
    for word in ("secret", "hidden"):
        bout.post("countdowns", name="Doom", **{word: True})
    assert bout.get(bout.player)["countdowns"] == []


def test_a_hazard_in_sight_needs_someone_in_sight_in_it(bout):
    lurker = bout.add("Lurker", hidden=True)
    assert "on" in bout.post("hazards", kind="Smoke", on=[lurker], expect=400)


def test_a_hero_who_joins_a_blaze_and_drops_makes_the_roll_for_it(bout):
    next_turn(bout)
    bout.post("hazards", kind="Fire", intensity="Am")
    late = bout.add("Petrel", by=bout.player, side="heroes", kind="hero")
    assert bout.health(late) == 0
    joining = bout.judge.get(f"/api/v1/{bout.campaign}/journal/").json()["results"][0]
    assert "zero_health" in [event.get("check") for event in joining["events"]]


def test_an_immortal_dragged_to_their_death_loses_all_karma(mapped):
    powers = [{"name": "Immortality"}]
    hero = mapped.add("Petrel", by=mapped.player, side="heroes", kind="hero", powers=powers)
    mapped.post("hazards", kind="Fire", intensity="Un", areas="C2")
    next_turn(mapped)
    post(mapped.judge, f"combatants/{hero}/damage", amount=40, dice={"zero_health": 100})
    assert mapped.sheet(hero)["karma"] == 30
    mapped.move(hero, "C2")
    assert mapped.sheet(hero)["karma"] == 0


def test_a_token_dragged_into_fire_in_a_pause_burns_when_the_fight_resumes(mapped):
    mapped.post("hazards", kind="Fire", intensity="Ty", areas="C2")
    next_turn(mapped)
    mapped.patch(mapped.route, paused=True)
    mapped.move(mapped.rivet, "C2")
    assert mapped.health(mapped.rivet) == 40
    mapped.patch(mapped.route, paused=False)
    assert mapped.health(mapped.rivet) == 34


def test_a_finished_fights_map_can_be_changed_though_it_has_things(mapped):
    mapped.post("things", kind="Crate")
    next_turn(mapped)
    mapped.post("finish")
    mapped.move(mapped.rivet, "C2")
    assert mapped.token(mapped.rivet)["area"] == "C2"
    assert mapped.draw(columns=8)["columns"] == 8
    assert mapped.judge.delete(f"/api/v1/{mapped.route}/map/").status_code == 204
