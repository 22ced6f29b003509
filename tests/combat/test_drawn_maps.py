"""The maps that come with the app, and what is drawn on a map besides fighters."""

from django.urls import reverse

from campaigns.models import Campaign
from characters.models import Dossier
from combat.maps.drawn import DRAWN_MAPS
from combat.scenes.models import SceneProp
from rules.combat.state import Side


def draw(bout, key):
    return bout.put("map/drawn", drawn=key)


def things():
    return sorted(SceneProp.objects.filter(present=True).values_list("name", flat=True))


def test_each_map_takes_the_place_of_the_last_with_its_own_things(bout):
    for key, plan in DRAWN_MAPS.items():
        assert set(plan.starts) == set(Side)
        assert all(plan.grid.named(area) for areas in plan.starts.values() for area in areas)
        tokens = draw(bout, key)["tokens"]
        assert [t["area"] for t in tokens] == [plan.starts["heroes"][0], plan.starts["foes"][0]]
        assert things() == sorted(fixture.name or fixture.what for fixture in plan.things)


def test_a_drawn_map_is_one_undo(bout):
    assert draw(bout, "warehouse")["areas"]["D3"] == {"label": "Harbor", "terrain": "water"}
    bout.undo()
    assert bout.judge.get(f"/api/v1/{bout.route}/map/").status_code == 404
    assert things() == []


def test_an_unknown_map_is_refused(bout):
    bout.put("map/drawn", drawn="moon", expect=400)


def test_a_hidden_foe_takes_no_place_from_those_in_sight(bout):
    bout.add("Lurker", hidden=True)
    late = bout.add("Boss")
    areas = {token["combatant"]: token["area"] for token in draw(bout, "street")["tokens"]}
    assert (areas[bout.thug], areas[late]) == DRAWN_MAPS["street"].starts["foes"][:2]


def test_a_hidden_thing_or_hazard_leaves_the_players_map_as_it_was(bout, web, player, judge):
    def seen(seat):
        page = web(seat).get(f"/{bout.route}/").text
        return page.partition('id="map-sheet"')[2].partition('id="map-menu"')[0]

    draw(bout, "street")
    before = seen(player)
    bout.post("things", kind="Crate", area="B2", hidden=True)
    fire = bout.post("hazards", kind="Fire", areas="B2-C2", hidden=True)["id"]
    assert seen(player) == before
    assert "Crate, B2" in seen(judge)
    assert "Fire · Excellent" in seen(judge)

    bout.patch(f"props/{fire}", hidden=False)
    assert '<path d="M100 100h100v100h-100zM200 100h100v100h-100z" />' in seen(player)


def test_scene_notes_are_the_judges_alone_and_go_with_a_duplicate(bout, web, judge, player):
    revision = Campaign.objects.get().public_revision
    bout.put("notes", notes="The *mayor* did it.<script>")

    assert "<em>mayor</em> did it.&lt;script&gt;" in web(judge).get(f"/{bout.route}/").text
    assert "mayor" not in web(player).get(f"/{bout.route}/").text
    assert Campaign.objects.get().public_revision == revision
    twin = bout.post("duplicate")["id"]
    assert "mayor" in bout.judge.get(f"/api/v1/encounters/{twin}/notes/").json()["notes"]


def test_a_drawer_shows_the_judges_notes_to_the_judge_only(bout, web, judge, player):
    Dossier.objects.filter(character=bout.sheets[bout.rivet]).update(judge_notes="A clone.")
    drawer = reverse("combatant", args=[bout.rivet])
    assert "A clone." in web(judge).get(drawer).text
    assert "A clone." not in web(player).get(drawer).text


def test_players_see_an_alias_under_a_neutral_emblem(bout, web, judge, player):
    shark = bout.add("Shark")
    draw(bout, "street")
    bout.patch(f"combatants/{shark}", alias="A fin")
    assert "#shark" in web(judge).get(f"/{bout.route}/").text
    assert "#shark" not in web(player).get(f"/{bout.route}/").text
