"""Powers in a stored fight, through the API. Good (10) resists Excellent (20) only on red."""

import pytest

from campaigns.models import Entry
from characters.models import Character, Visibility
from characters.roster.models import Labels
from tests.combat.fights import GOOD, post, stored_state

FAILS = {"resist": 1, "duration": 3}


def with_powers(*names, number=20, gear=()):
    powers = [{"name": name, "number": number} for name in names]
    return {"powers": powers, "gear": [{"name": name} for name in gear]}


def a_hero(bout, *names, **more):
    return bout.add(
        "Vesper", by=bout.player, side="heroes", kind="hero", **with_powers(*names, **more)
    )


def use(bout, user, power, *targets, by=None, **body):
    return bout.post("powers", by, user=user, power=power, targets=list(targets), **body)


def put_first(bout, key):
    bout.post("next")
    for row in bout.get()["combatants"]:
        bout.post("initiative", combatant=row["id"], die=10 if row["id"] == key else 1)


def test_a_phased_hero_is_not_hurt_until_the_power_is_off(bout):
    hero = a_hero(bout, "Phasing")
    shot = {"attacker": bout.thug, "target": hero, "type": "Sh", "damage": 15, "defense": "none"}
    use(bout, hero, "phasing", on=True)
    assert bout.row(hero)["active"] == ["Phasing"]
    bout.post("attacks", **shot, dice={"attack": 60})
    assert bout.health(hero) == 40
    use(bout, hero, "Phasing", on=False)
    bout.post("attacks", **shot, dice={"attack": 60})
    assert (bout.health(hero), bout.row(hero)["active"]) == (25, [])


def test_switching_on_what_is_on_changes_nothing(bout):
    hero = a_hero(bout, "Growth")
    use(bout, hero, "Growth", on=True)
    before = stored_state()
    assert use(bout, hero, "Growth", on=True)["entry"] is None
    assert stored_state() == before


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"power": "Flying Carpet"}, "power"),
        ({"power": "Flight"}, "power"),
        ({"power": "Healing", "use": "Smite"}, "use"),
        ({"power": "Healing"}, "target"),
    ],
)
def test_a_use_that_cannot_happen_is_explained_and_changes_nothing(bout, body, field):
    hero = a_hero(bout, "Flight", "Healing")
    before = stored_state()
    assert field in str(bout.post("powers", user=hero, expect=400, **body))
    assert stored_state() == before


def test_a_player_sees_a_foe_grow_but_not_its_powers(bout):
    foe = bout.add("Colossus", **with_powers("Growth", "Force Field Generation"))
    use(bout, foe, "Growth", on=True)
    assert bout.row(foe)["active"] == ["Growth", "Force Field Generation"]
    assert bout.row(foe, bout.player)["active"] == ["Giant"]
    assert "Growth" not in bout.journal(bout.player)


def test_a_player_cannot_use_a_foes_power_or_learn_which_it_has(bout):
    foe = bout.add("Colossus", **with_powers("Growth"))
    replies = [use(bout, foe, name, by=bout.player, expect=403) for name in ("Growth", "Flight")]
    assert replies[0] == replies[1]


def test_control_changes_sides_costs_karma_and_is_undone_whole(bout):
    hero = a_hero(bout, "Mind Control")
    before, karma = stored_state(), bout.sheet(hero)["karma"]
    use(bout, hero, "Mind Control", bout.thug, dice=FAILS)
    assert bout.row(bout.thug)["fights_for"] == "heroes"
    assert bout.conditions(bout.thug) == {"controlled"}
    assert bout.sheet(hero)["karma"] == karma - 10
    bout.undo()
    assert stored_state() == before


def test_the_controllers_player_plays_the_victim_but_not_its_karma(bout):
    hero, other = a_hero(bout, "Mind Control"), bout.add("Boss")
    punch = {"attacker": bout.thug, "target": other, "dice": {"attack": 60}}
    put_first(bout, bout.thug)
    bout.post("attacks", bout.player, **punch, expect=403)
    use(bout, hero, "Mind Control", bout.thug, dice=FAILS)
    bout.post("attacks", bout.player, **punch, karma=True, expect=403)
    assert bout.post("attacks", bout.player, **punch)["entry"]
    assert "current" not in bout.row(bout.thug, bout.player)["health"]


@pytest.mark.parametrize("how", ["lets go", "is felled on the sheet", "leaves", "the fight ends"])
def test_control_ends_with_its_source(bout, how):
    hero = a_hero(bout, "Mind Control")
    bout.post("next")
    use(bout, hero, "Mind Control", bout.thug, dice=FAILS)
    if how == "lets go":
        use(bout, hero, "Mind Control", on=False, by=bout.player)
    elif how == "leaves":
        assert bout.judge.delete(f"/api/v1/combatants/{hero}/").status_code < 300
    elif how == "the fight ends":
        bout.post("finish")
    else:
        sheet = f"characters/{bout.sheets[hero]}"
        post(bout.judge, f"{sheet}/damage", amount=40, dice={"zero_health": 99})
    assert (bout.row(bout.thug)["fights_for"], bout.conditions(bout.thug)) == ("foes", set())


def test_a_hidden_controller_is_never_named(bout):
    lurker = bout.add("Puppeteer", hidden=True, **with_powers("Mind Control"))
    bout.post("next")
    use(bout, lurker, "Mind Control", bout.rivet, dice=FAILS)
    assert bout.row(bout.rivet, bout.player)["fights_for"] == "foes"
    sheet = bout.player.get(f"/api/v1/characters/{bout.sheets[bout.rivet]}/").text
    for seen in (str(bout.get(bout.player)), bout.journal(bout.player), sheet):
        assert "Puppeteer" not in seen
        assert lurker not in seen


def test_healing_heals_a_friend(bout):
    hero = a_hero(bout, "Healing")
    post(bout.judge, f"combatants/{bout.rivet}/damage", amount=30)
    use(bout, hero, "Healing", bout.rivet, dice={"power": 90, "attack": 5})
    assert bout.health(bout.rivet) == 30


def test_a_grenade_takes_in_its_area_and_the_hidden_leave_no_trace(mapped):
    hero = a_hero(mapped, gear=["Concussion Grenade"])
    tough = {"abilities": GOOD | {"fighting": 50}}
    near, lurker = mapped.add("Goon", **tough), mapped.add("Lurker", hidden=True, **tough)
    for key, area in ((hero, "B2"), (near, "C2"), (lurker, "C2")):
        mapped.move(key, area)
    use(mapped, hero, "Concussion Grenade", near, defense="none", dice={"attack": 70})
    assert [mapped.health(key) for key in (near, lurker, mapped.thug)] == [40, 40, 40]
    assert "Lurker" not in mapped.journal(mapped.player)


def test_smoke_stays_in_its_area_until_it_is_cleared(mapped):
    hero = a_hero(mapped, "Darkness Control")
    mapped.move(hero, "B2")
    mapped.post("next")
    use(mapped, hero, "Darkness Control", places=["e2"])
    (name,) = mapped.map(mapped.player)["filled"]["E2"]
    assert mapped.conditions(mapped.thug)
    mapped.move(mapped.thug, "D2")
    mapped.move(mapped.rivet, "E2")
    assert (bool(mapped.conditions(mapped.rivet)), mapped.conditions(mapped.thug)) == (True, set())
    mapped.post("clear-area", mapped.player, area="E2", name=name, expect=403)
    mapped.post("clear-area", area="E2", name=name)
    assert (mapped.map()["filled"], mapped.conditions(mapped.rivet)) == ({}, set())


def test_putting_the_map_away_ends_what_its_areas_did(mapped):
    hero = a_hero(mapped, "Darkness Control")
    mapped.move(hero, "B2")
    use(mapped, hero, "Darkness Control", places=["E2"])
    assert mapped.judge.delete(f"/api/v1/{mapped.route}/map/").status_code < 300
    assert mapped.conditions(mapped.thug) == set()


def test_teleporting_moves_both_tokens(mapped):
    hero = mapped.add(
        "Blink", side="heroes", abilities=GOOD | {"strength": 20}, **with_powers("Teleportation")
    )
    mapped.move(hero, "B2")
    use(mapped, hero, "Teleportation", mapped.rivet, places=["F4"], dice={"resist": 99})
    assert [mapped.token(key)["area"] for key in (hero, mapped.rivet)] == ["F4", "F4"]


def test_a_duplicate_joins_is_played_by_its_maker_and_is_undone_whole(bout):
    hero = a_hero(bout, "Duplication")
    put_first(bout, hero)
    before = stored_state()
    use(bout, hero, "Duplication", by=bout.player)
    copies = [row for row in bout.get(bout.player)["combatants"] if "Vesper" in row["name"]]
    assert len(copies) == 2
    assert all(row["fights_for"] == "heroes" and row["moves"] for row in copies)
    bout.undo()
    assert stored_state() == before


def summons_open_to(bout, hero):
    (move,) = (move for move in bout.row(hero, bout.player)["moves"] if "choices" in move)
    return {label.partition(" · ")[0] for label in move["choices"].values()}


def test_a_summons_leaves_with_the_fight_and_litters_no_roster(bout):
    hero = a_hero(bout, "Summoning", number=75)
    put_first(bout, hero)
    use(bout, hero, "Summoning", by=bout.player, choice="Imp", dice={"power": 100})
    bout.post("next", new_turn=True)
    bout.post("initiative", combatant=bout.rivet, die=1)
    bout.post("initiative", combatant=bout.thug, die=1)
    bout.post("initiative", combatant=hero, die=10)
    use(bout, hero, "Summoning", by=bout.player, choice="imp", dice={"power": 100})
    assert [row["fights_for"] for row in bout.get()["combatants"]].count("heroes") == 4
    bout.post("finish")
    assert len(bout.get()["combatants"]) == 3
    assert list(Character.objects.filter(name="Imp").values_list("archived", flat=True)) == [True]


def test_a_player_summons_what_suits_the_power_or_what_the_judge_offers(bout):
    hero, thug = a_hero(bout, "Drone", number=6), Character.objects.get(name="Thug")
    Character.objects.filter(pk=thug.pk).update(visibility=Visibility.SHOWN)
    assert summons_open_to(bout, hero) == {"Sentry drone"}
    put_first(bout, hero)
    use(bout, hero, "Drone", by=bout.player, choice=str(thug.pk), expect=400)
    Labels.objects.update_or_create(character=thug, defaults={"tag_text": "docks,summon"})
    assert summons_open_to(bout, hero) == {"Sentry drone", "Thug"}


def test_growing_ends_shrinking(bout):
    hero = a_hero(bout, "Growth", "Shrinking")
    use(bout, hero, "Shrinking", on=True)
    use(bout, hero, "Growth", on=True)
    assert bout.row(hero)["active"] == ["Growth"]


def test_breaking_free_is_one_roll_however_risky_the_order(bout):
    foe = bout.add("Mesmer", **with_powers("Mind Control", number=10))
    use(bout, foe, "Mind Control", bout.rivet, dice=FAILS)
    struggle = {"move": "break_free", "risky": True, "dice": {"attack": 1}}
    assert len(bout.post("attacks", attacker=bout.rivet, **struggle)["lines"]) == 1


def test_telepathy_asks_the_judge_and_the_table_does_not_hear_the_question(bout, api, judge):
    hero = a_hero(bout, "Telepathy")
    put_first(bout, hero)
    use(bout, hero, "Telepathy", bout.thug, by=bout.player, note="Who hired him?")
    asked = bout.judge.get(f"/api/v1/{bout.campaign}/inquiries/").text
    assert "Telepathy on Thug: Who hired him?" in asked
    assert "Who hired" not in bout.journal(bout.player)
    bout.undo()
    assert "Who hired" not in bout.judge.get(f"/api/v1/{bout.campaign}/inquiries/").text


def test_a_power_changes_form_and_back(bout):
    forms = [{"name": "Beast", "abilities": {"strength": 50}}]
    hero = bout.add("Doc", side="heroes", unique=True, forms=forms, **with_powers("Alter Ego"))
    use(bout, hero, "Alter Ego", on=True)
    assert bout.health(hero) == 80
    use(bout, hero, "Alter Ego", on=False)
    assert bout.health(hero) == 40


def test_a_switch_on_the_sheet_keeps_the_fights_once_a_turn(bout):
    hero = a_hero(bout, "Phasing")
    switch = f"characters/{bout.sheets[hero]}/switch"
    put_first(bout, hero)
    post(bout.player, switch, power="Phasing", on=True)
    assert "once a turn" in str(post(bout.player, switch, power="Phasing", on=False, expect=400))
    post(bout.judge, switch, power="Phasing", on=False)
    assert bout.row(hero)["active"] == []


def test_a_player_changes_form_by_a_power_once_a_turn(bout):
    forms = [{"name": "Beast", "abilities": {"strength": 50}}]
    sheet = {"kind": "hero", "forms": forms} | with_powers("Alter Ego")
    hero = bout.add("Doc", by=bout.player, side="heroes", **sheet)
    put_first(bout, hero)
    use(bout, hero, "Alter Ego", on=True, by=bout.player)
    use(bout, hero, "Alter Ego", on=False, by=bout.player, expect=400)
    assert bout.health(hero) == 80


@pytest.mark.parametrize(("die", "chokes"), [(1, True), (100, False)])
def test_a_typed_die_decides_what_a_gas_sets_off(bout, die, chokes):
    hero = a_hero(bout, gear=["Tear Gas Grenade"])
    bout.post("next")
    use(bout, hero, "Tear Gas Grenade", bout.thug, dice={"resist": die})
    assert ("Choking" in str(bout.row(bout.thug)["conditions"])) is chokes


@pytest.mark.parametrize("when", ["before the start", "while paused", "before an undo"])
def test_a_felled_controller_keeps_nobody(bout, when):
    hero = a_hero(bout, "Mind Control")
    if when != "before the start":
        bout.post("next")
    use(bout, hero, "Mind Control", bout.thug, dice=FAILS)
    let_go = use(bout, hero, "Mind Control", on=False) if when == "before an undo" else None
    if when == "while paused":
        bout.patch(bout.route, paused=True)
    post(bout.judge, f"characters/{bout.sheets[hero]}/damage", amount=40, dice={"zero_health": 99})
    if when == "while paused":
        bout.patch(bout.route, paused=False)
    if let_go:
        bout.undo(entry=let_go["entry"])
    assert bout.row(bout.thug)["fights_for"] == "foes"


def test_a_web_from_a_paused_fight_lets_go_in_the_next(bout):
    foe = bout.add("Weaver", **with_powers("Ensnaring"))
    bout.post("next")
    use(bout, foe, "Ensnaring", bout.rivet, defense="none", dice={"attack": 90})
    assert bout.conditions(bout.rivet) == {"held"}
    bout.patch(bout.route, paused=True)
    other = f"encounters/{post(bout.judge, f'{bout.campaign}/encounters', name='Roof')['id']}"
    post(bout.judge, f"{other}/combatants", character=bout.sheets[bout.rivet])
    assert post(bout.judge, f"{other}/next")["combatants"][0]["conditions"] == []


def test_a_player_cannot_take_back_a_question_once_it_is_answered(bout):
    hero = a_hero(bout, "Telepathy")
    put_first(bout, hero)
    use(bout, hero, "Telepathy", bout.thug, by=bout.player)
    (asked,) = bout.judge.get(f"/api/v1/{bout.campaign}/inquiries/").json()["results"]
    post(bout.judge, f"inquiries/{asked['id']}/answer", answer="The mayor")
    post(bout.player, f"{bout.campaign}/undo", expect=400)


def test_a_borrowed_power_is_used_by_its_own_name(bout):
    hero, foe = a_hero(bout, "Mimicry"), bout.add("Blaster", **with_powers("Force Blast"))
    use(bout, hero, "Mimicry", foe, dice=FAILS)
    use(bout, hero, "Force Blast", bout.thug, defense="none", dice={"attack": 60})
    assert bout.health(bout.thug) == 20


def test_a_dead_copy_vanishes(bout):
    hero = a_hero(bout, "Duplication")
    use(bout, hero, "Duplication")
    (copy,) = (row["id"] for row in bout.get()["combatants"] if "copy" in row["name"])
    assert len(post(bout.judge, f"combatants/{copy}/conditions", kind="dead")["combatants"]) == 3


def test_a_killing_by_a_puppet_is_its_masters(bout):
    hero, boss = a_hero(bout, "Mind Control"), bout.add("Boss")
    bout.post("next")
    use(bout, hero, "Mind Control", bout.thug, dice=FAILS)
    shot = {"type": "Sh", "damage": 50, "defense": "none", "dice": {"attack": 60, "zero_health": 1}}
    bout.post("attacks", attacker=bout.thug, target=boss, **shot)
    post(bout.judge, f"combatants/{boss}/conditions", kind="dead")
    bout.post("finish")
    awards = bout.judge.get(f"/api/v1/{bout.route}/awards/").json()["awards"]
    blamed = [award["characters"] for award in awards if award["reason"] == "Killed Boss"]
    assert blamed == [[bout.sheets[hero]]]


def test_a_boost_ends_before_the_rest_of_the_day_heals(bout):
    sheet = f"characters/{bout.sheets[a_hero(bout, 'Ability Boost', number=75)]}"
    post(bout.judge, f"{sheet}/uses", use="Ability Boost", choice="strength")
    post(bout.judge, f"{sheet}/damage", amount=90)
    post(bout.judge, f"{bout.campaign}/clock", amount=1, unit="days")
    assert "harm.checked" in str(Entry.objects.latest("sequence").events)


def test_a_move_of_the_clock_stands_while_a_switch_is_timed_by_it(bout):
    hero = a_hero(bout, "Astral Projection")
    post(bout.judge, f"{bout.campaign}/clock", amount=1, unit="days")
    moved = Entry.objects.latest("sequence").pk
    use(bout, hero, "Astral Projection", on=True)
    assert "stands in the way" in str(bout.undo(entry=str(moved), expect=400))
