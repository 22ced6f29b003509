"""Drawing the map, moving tokens, and who may see what of it."""

from io import BytesIO

import pytest
from django.test import Client
from django.urls import reverse
from PIL import Image

from campaigns.models import Campaign
from combat.maps.models import AreaMap
from combat.table_link import make_link, revoke_link
from tests.combat.fights import Bout, post
from tests.combat.maps import MappedBout, a_picture
from uhweb.campaign_file.services import import_campaign
from uhweb.campaign_file.writing import export_campaign


@pytest.fixture
def bout(mapped):
    return mapped


def players_revision():
    return Campaign.objects.get().public_revision


def test_a_fight_has_no_map_until_one_is_added(api, web, judge, player):
    bout = Bout(api(judge), api(player), judge.campaign.pk)
    assert bout.judge.get(f"/api/v1/{bout.route}/map/").status_code == 404
    assert b"map-board" not in web(judge).get(f"/{bout.route}/").content
    post(bout.judge, f"combatants/{bout.rivet}/token", area="A1", expect=400)


def test_a_new_map_lines_the_sides_up(bout):
    assert [token["area"] for token in bout.map(bout.player)["tokens"]] == ["B2", "E2"]


def test_a_player_moves_their_own_token_and_can_undo_it(bout):
    bout.post("map/areas", areas="C3", label="Crane")
    bout.move(bout.rivet, "C3", by=bout.player, height=4)
    assert "Rivet moves to C3 (Crane), 4 stories up." in bout.journal(bout.player)
    bout.move(bout.thug, "A1", by=bout.player, expect=403)
    post(bout.player, f"{bout.campaign}/undo")
    assert [(t["area"], t["height"]) for t in bout.map()["tokens"]] == [("B2", 0), ("E2", 0)]


def test_a_move_keeps_the_height_and_a_climb_keeps_the_area(bout):
    bout.move(bout.rivet, height=3)
    bout.move(bout.rivet, "D4")
    assert (bout.token(bout.rivet)["area"], bout.token(bout.rivet)["height"]) == ("D4", 3)


def test_players_cannot_move_while_the_fight_is_paused(bout):
    bout.start(bout.rivet)
    bout.patch(bout.route, paused=True)
    bout.move(bout.rivet, "A1", by=bout.player, expect=400)


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"area": "G1"}, "area"),
        ({"x": 1}, "y"),
        ({"x": 7, "y": 1}, "x"),
        ({"x": "NaN", "y": 1}, "x"),
        ({"x": 1, "y": "1e999"}, "y"),
        ({"height": -1}, "height"),
    ],
)
def test_a_bad_move_names_its_field_and_changes_nothing(bout, body, field):
    assert field in bout.move(bout.rivet, expect=400, **body)
    assert bout.token(bout.rivet)["area"] == "B2"


def test_a_latecomer_waits_off_the_map_and_a_group_moves_together(bout):
    mook = bout.add("Mook", count=3)
    assert bout.token(mook) is None
    tokens = bout.move(mook, "F4", whole_group=True)["tokens"]
    assert [token["area"] for token in tokens] == ["B2", "E2", "F4", "F4", "F4"]
    bout.undo()
    assert len(bout.map()["tokens"]) == 2


def test_a_smaller_map_keeps_everyone_on_it_and_undo_puts_them_back(bout):
    assert [token["area"] for token in bout.draw(columns=3, rows=1)["tokens"]] == ["B1", "C1"]
    bout.undo()
    assert bout.token(bout.thug)["area"] == "E2"


def test_a_map_that_was_put_away_comes_back_as_it_was(bout):
    bout.post("map/areas", areas="A4-B4", label="Harbor", terrain="water")
    bout.move(bout.thug, "A1")
    drawn = bout.map()
    assert bout.judge.delete(f"/api/v1/{bout.route}/map/").status_code == 204
    assert bout.draw() == drawn
    assert drawn["areas"]["B4"] == {"label": "Harbor", "terrain": "water"}


def test_a_long_label_keeps_its_hyphens(bout, web, player):
    bout.post("map/areas", areas="B2", label="Old gas-holder")
    assert ">Old gas-holder<" in web(player).get(f"/{bout.route}/").text


def test_a_label_stays_text(bout, web, player):
    bout.post("map/areas", areas="B2", label="<b>{0}</b>")
    bout.move(bout.thug, "B2")
    for url in (f"/{bout.route}/", f"/{bout.campaign}/journal/"):
        page = web(player).get(url).content.decode()
        assert "&lt;b&gt;{0}&lt;/b&gt;" in page
        assert "<b>{0}" not in page


def test_a_hidden_foe_moves_without_a_sign(bout, web, player):
    lurker = bout.add("Lurker", hidden=True)
    before = players_revision()
    bout.move(lurker, "B2")
    bout.move(lurker, "C2")
    bout.undo()
    assert players_revision() == before
    assert bout.token(lurker, bout.player) is None
    assert lurker not in web(player).get(f"/{bout.route}/").content.decode()
    assert "origin" in bout.map(bout.player, origin=lurker)
    bout.patch(f"combatants/{lurker}", hidden=False)
    assert bout.token(lurker, bout.player)["area"] == "B2"


def test_only_the_judge_sees_how_far_a_foe_can_move(bout, web, judge, player):
    bout.start(bout.thug)
    assert bout.map()["reach"]["paces"] == ["2 areas on foot (1 in water)"]
    assert b"can move" in web(judge).get(f"/{bout.route}/").content
    assert bout.map(bout.player)["reach"] is None
    assert b"map-reach" not in web(player).get(f"/{bout.route}/").content


def test_reach_is_from_where_the_turn_began(bout):
    bout.start(bout.rivet)
    reach = bout.move(bout.rivet, "D2", by=bout.player)["reach"]["areas"]
    assert {name[0] for name in reach} == set("ABCD")


def test_a_picture_is_shrunk_and_sets_the_rows(bout):
    assert bout.upload(a_picture(4096, 2048)).json()["rows"] == 3
    served = bout.player.get(f"/api/v1/{bout.route}/map/picture/")
    assert Image.open(BytesIO(served.content)).size == (2048, 1024)
    bout.undo()
    assert (bout.map()["picture"], bout.map()["rows"]) == (False, 4)


def test_a_file_that_is_no_picture_is_refused(bout):
    drawing = BytesIO(b'<svg xmlns="http://www.w3.org/2000/svg"/>')
    drawing.name = "map.png"
    assert "not a picture" in bout.upload(drawing).json()["picture"][0]


def test_a_new_scale_keeps_tokens_and_marks_on_the_picture(bout):
    bout.upload(a_picture())
    bout.post("map/areas", areas="A1", terrain="clutter")
    bout.draw(ruler=True)
    finer = bout.draw(columns=12)
    assert (finer["rows"], set(finer["areas"])) == (8, {"A1", "B1", "A2", "B2"})
    assert [(token["x"], token["y"]) for token in finer["tokens"]] == [(3, 3), (9, 3)]


def test_a_drafts_picture_is_the_judges_until_the_fight_starts(api, web, judge, player):
    bout = MappedBout(api(judge), api(player), judge.campaign.pk, draft=True)
    bout.upload(a_picture())
    row, code = AreaMap.objects.get(), make_link(seat=judge).code
    own = reverse("map-picture", args=[row.encounter_id, row.picture])
    shared = reverse("table-map-picture", args=[code, row.encounter_id, row.picture])

    def statuses():
        return web(player).get(own).status_code, Client().get(shared).status_code

    assert web(judge).get(own).status_code == 200
    assert statuses() == (404, 404)
    bout.post("next")
    assert statuses() == (200, 200)
    assert shared in Client().get(reverse("table-view", args=[code])).content.decode()
    revoke_link(seat=judge)
    assert statuses() == (200, 404)


def test_a_campaign_file_carries_the_map(bout, judge):
    bout.upload(a_picture())
    bout.move(bout.thug, "F4")
    seat = import_campaign(user=judge.user, data=export_campaign(judge))
    route = f"/api/v1/encounters/{seat.campaign.encounters.get().pk}/map/"
    assert [token["area"] for token in bout.judge.get(route).json()["tokens"]] == ["B2", "F4"]
    assert bout.judge.get(f"{route}picture/").status_code == 200


def test_a_duplicate_has_its_own_copy_of_the_map(bout):
    bout.upload(a_picture())
    bout.post("map/areas", areas="A1", label="Crane")
    bout.move(bout.thug, "F4", height=2)
    original = bout.map()
    copy = bout.judge.get(f"/api/v1/encounters/{bout.post('duplicate')['id']}/map/").json()
    assert (copy["areas"], copy["picture"]) == (original["areas"], True)
    assert [(t["area"], t["height"]) for t in copy["tokens"]] == [("B2", 0), ("F4", 2)]
    bout.move(copy["tokens"][1]["combatant"], "A1")
    assert bout.map() == original
