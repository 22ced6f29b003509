"""An adventure, out to a file and into another campaign."""

import gzip
import json
from io import BytesIO

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from campaigns.errors import Refusal
from campaigns.journal.undo import undo
from campaigns.models import Role
from campaigns.seats import seat_of
from characters.bodies import build_of
from characters.karma.accounts import standing_of
from characters.selectors import roster
from characters.stock.catalog import stock
from characters.stock.services import add_stock_npc
from combat.access import table_for, visible_encounters
from combat.play.services import perform
from rules.combat.actions import Advance, NewTurn
from rules.combat.props import Countdown, Thing
from rules.ranks import Rank
from stories.adventure_file import reading
from stories.adventure_file.reading import read_adventure_file
from stories.adventure_file.writing import export_adventure
from stories.adventures import playing, selectors, services
from stories.mentions.reading import links_of
from stories.notes.selectors import visible_notes
from stories.pictures.services import load
from stories.world.selectors import visible_entries
from tests.factories import UserFactory, change_sheet, make_character, make_seat
from tests.stories.adventure_files import bring_in, heist
from uhweb.sample import create_sample_campaign


def elsewhere():
    seat = make_seat(role=Role.JUDGE)
    make_character(seat)
    return seat


def comparable(data):
    """A picture is encoded afresh each time, so only its size must stay."""
    document = json.loads(data)
    pictures = reading._opened(data)[1]
    return document | {"pictures": {k: Image.open(BytesIO(v)).size for k, v in pictures.items()}}


def rows_on_the_site():
    return {model: model._default_manager.count() for model in apps.get_models()}


def test_all_of_a_file_arrives(db):
    seat = elsewhere()
    adventure = bring_in(seat, export_adventure(seat, bring_in(seat, heist())))
    scene = selectors.scenes_of(seat, adventure.pk).get(name="The job")
    table = table_for(seat, scene.encounter_id)
    fight, named = table.fight, {f.who.name: f for f in table.fight.fighters.values()}
    props = {prop.name: prop for prop in fight.props.values()}
    zoe = table.rows[named["Zoë"].id].character

    assert (scene.place.name, scene.cast[0], scene.cues.count()) == ("The Mint", str(zoe.pk), 6)
    assert (zoe.karma.balance, standing_of(zoe).villain, zoe.stunts.get().attempts) == (7, True, 4)
    assert (zoe.emblem_icon, build_of(zoe).secondaries) == ("owl", {"off": 30})
    for digest in (zoe.portrait, scene.place.picture, scene.cues.get(kind="handout").note.picture):
        assert Image.open(BytesIO(load(seat.campaign.pk, digest))).size == (60, 40)
    assert (table.encounter.crime, fight.procedure.declaring) == ("robbery", True)
    assert (fight.grid.areas["B1"].terrain, bool(table.board.row.picture)) == ("water", True)
    assert (fight.spots[named["Zoë"].id].height, named["Zoë"].who.alias) == (3, "A shape")
    assert fight.spots[named["Rivet"].id].cell.name == "A3"
    assert [f.group for f in named.values()].count(named["Lou"].group) == 3
    assert [f.plight.stat for f in named.values() if f.side == "bystanders"] == ["agility"] * 3
    assert (props["Getaway"].vehicle.driver, props["Gate"].material) == (
        named["Lou"].id,
        Rank.REMARKABLE,
    )
    assert set(props["Fire"].areas) == {"C2", "C3", "D2", "D3"}
    (late,) = (f.id for f in named.values() if f.who.hidden)
    assert props["Fuse"].reveals == (props["Fire"].id, late, props["Roof"].id)
    plan = scene.cues.get(kind="scheme").plan
    assert plan["reveals"] == [str(scene.cues.get(kind="handout").note_id), str(scene.encounter_id)]
    # The campaign had a Zoë and a Before already, from the first of the two imports.
    before = selectors.scenes_of(seat, adventure.pk).get(name="Before")
    assert {link.id for link in links_of(seat, scene.pk)["notes"].values()} == {zoe.pk, before.pk}


def test_a_round_trip_changes_nothing(db):
    sample, other = create_sample_campaign(user=UserFactory()), elsewhere()
    for seat, adventure in (
        (sample, selectors.visible_adventures(sample).get()),
        (other, bring_in(other, heist())),
    ):
        first, there = export_adventure(seat, adventure), elsewhere()
        assert comparable(export_adventure(there, bring_in(there, first))) == comparable(first)


def test_every_stock_npc_comes_through_unchanged(judge):
    npcs, there = [add_stock_npc(seat=judge, key=npc.key) for npc in stock()], elsewhere()
    adventure = services.create_adventure(seat=judge, name="Everyone")
    for start in range(0, len(npcs), services.MOST_CAST):
        cast = [npc.pk for npc in npcs[start : start + services.MOST_CAST]]
        services.add_scene(seat=judge, adventure_id=adventure.pk, name="A crowd", cast=cast)
    bring_in(there, export_adventure(judge, adventure))
    arrived = {npc.name: build_of(npc) for npc in roster(there).filter(kind="npc")}
    assert arrived == {npc.name: build_of(npc) for npc in npcs}


def test_a_link_survives_a_rename_and_the_journey(judge):
    adventure, there = bring_in(judge, heist()), elsewhere()
    zoe = roster(judge).get(name="Zoë")
    change_sheet(judge, zoe, name="Magpie")
    moved = bring_in(there, export_adventure(judge, adventure))
    assert moved.summary == "@Zoë robs @The Mint for @The Ring."
    linked = {link.id for link in links_of(there, moved.pk)["summary"].values()}
    assert linked == {roster(there).get(name="Magpie").pk, *(e.pk for e in visible_entries(there))}
    assert (
        json.loads(export_adventure(there, moved))["npcs"]
        == (json.loads(export_adventure(judge, adventure))["npcs"])
    )


def test_what_was_played_travels_unplayed_and_without_the_heroes(db):
    seat, there = create_sample_campaign(user=UserFactory()), make_seat(role=Role.JUDGE)
    scene = selectors.scene_up_next(seat)
    playing.open_fight(seat=seat, scene_id=scene.pk)
    for cue in scene.cues.all():
        playing.play_cue(seat=seat, cue_id=cue.pk)
    for action in (Advance(), NewTurn()):
        perform(seat=seat, encounter_id=scene.encounter_id, action=action)
    services.set_status(seat=seat, scene_id=scene.pk, status="played")
    data = export_adventure(seat, scene.adventure)
    bring_in(there, data)

    fresh = selectors.scene_up_next(there)
    fight = table_for(there, fresh.encounter_id).fight
    assert (fresh.name, fresh.cues.filter(done=True).count()) == (scene.name, 0)
    assert [(c.turns, c.left) for c in fight.in_play(Countdown)] == [(5, 5)]
    assert len(fight.in_play(Thing)) == 5
    assert (roster(there).filter(kind="hero").count(), b"Dombrowski" in data) == (0, False)


def test_an_import_is_one_secret_entry_that_can_be_undone(judge, player):
    make_character(player)
    before = seat_of(player.user, player.campaign.pk).campaign
    bring_in(judge, heist())
    after = seat_of(player.user, player.campaign.pk).campaign
    assert (after.revision, after.public_revision) == (before.revision + 1, before.public_revision)
    lists = (visible_notes, visible_entries, visible_encounters, selectors.visible_adventures)
    assert [list(rows(player)) for rows in lists] == [[]] * 4
    undo(seat=judge)
    assert [list(rows(judge)) for rows in lists] == [[]] * 4
    assert [each.name for each in roster(judge)] == ["Rivet"]


def test_a_sequel_can_use_the_campaigns_own_villain(judge):
    zoe = make_character(judge, "ZOE", kind="npc", unique=True)
    adventure = bring_in(judge, heist(), reuse=True)
    scene = selectors.scenes_of(judge, adventure.pk).get(name="The job")
    assert (scene.cast[0], roster(judge).count()) == (str(zoe.pk), 2)
    assert scene.encounter.combatants.filter(character=zoe).exists()


def spoiled(path, value):
    document = place = heist()
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    for step in steps:
        place = place[step]
    place[last] = value
    return document


FIGHT = "encounters.0."
DAMAGED = [
    (b"", "is empty"),
    (b"Once upon a time", "not a uhweb adventure file"),
    (b"%PDF-1.4", "not a uhweb adventure file"),
    (b"```json\n" + json.dumps(heist()).encode(), "Remove whatever comes before"),
    (gzip.compress(b"{}"), "compressed"),
    (json.dumps(heist(), indent=1).encode()[:900], "breaks off at line"),
    (b'{"format": "uhweb-adventure", "version": 1, "scenes": ' + b"[" * 9000, "nested|breaks off"),
    (spoiled("format", "uhweb-characters"), "holds characters"),
    (spoiled("version", 3), "newer uhweb"),
    (spoiled("version", "one"), "version as a whole number"),
    (spoiled("name", ""), "In name: This field may not be blank"),
    (spoiled("scenes", {}), "In scenes: Expected a list"),
    (spoiled("scenes", [{"name": "More"}] * 51), "In scenes: There may be 50 at most"),
    (spoiled("scenes.0", None), "scenes 1: This field may not be null"),
    (spoiled("scenes.1.name", "Two\nlines"), "one line"),
    (spoiled("scenes.1.notes", "a\0b"), r"scenes 2 \(“The job”\), notes: Null"),
    (spoiled("scenes.1.notes", "a" * 20_001), "no more than 20000"),
    (spoiled("scenes.1.readaloud", "Fog"), "readaloud: There is no such field"),
    (spoiled("scenes.1.cast", ["nobody"]), "no npc with the key “nobody”"),
    (spoiled("scenes.1.place", "ring"), "no place with the key “ring”"),
    (spoiled("scenes.1.cues.0.stat", "luck"), "cues 1, stat"),
    (spoiled("scenes.1.cues.1.kind", "clue"), "no clue with the key “plan”"),
    (spoiled("scenes.1.cues.5", {"kind": "award"}), "cues 6, amount: Give some Karma"),
    (spoiled("npcs.1.key", "zoe"), "“zoe” is a key already"),
    (spoiled("npcs.0.kind", "hero"), "kind"),
    (spoiled("npcs.0.abilities", {"fighting": 10}), r"npcs 1 \(“Zoë”\), abilities, agility"),
    (spoiled("npcs.0.powers.0.mechanics", [{"kind": "wish"}]), r"powers 1 \(“Flight”\), mechanics"),
    (spoiled("npcs.0.powers", [{}] * 200_000), "100,000 values"),
    (spoiled("npcs.0.emblem.icon", "<svg>"), "emblem, icon"),
    (spoiled(FIGHT + "map.columns", 27), "map, columns"),
    (spoiled(FIGHT + "map.marks.0.at", "Z9"), "map, areas: Name an area from A1 to D3"),
    (spoiled(FIGHT + "combatants.0.count", 2), "one of a kind"),
    (spoiled(FIGHT + "combatants.0.at", {"x": 9, "y": 0}), "off the map"),
    (
        spoiled(FIGHT + "combatants.2.difference.gear", ["Spoon"]),
        "no weapon or armor called “Spoon”",
    ),
    (spoiled(FIGHT + "crowds", [{"name": "Clerk", "count": 200}] * 6), "1,000 combatants"),
    (spoiled(FIGHT + "things.0.driver", "bob"), r"things 1 \(“Getaway”\), driver: Nothing"),
    (spoiled(FIGHT + "things.1.material", "cheese"), "material: Give a rank"),
    (spoiled(FIGHT + "hazards.0.kind", "Bees"), "The kinds are"),
    (spoiled("pictures", {}), "no picture with the key “art”"),
    (spoiled("pictures", ["art"]), "base64"),
    (spoiled("pictures.art", "QUJD"), "“art”: It is not a WebP, PNG or JPEG"),
    (spoiled("pictures.art", heist()["pictures"]["art"][:80]), "“art”.*not a picture"),
]


@pytest.mark.parametrize(("file", "cause"), DAMAGED, ids=[cause for _, cause in DAMAGED])
def test_a_damaged_file_is_refused_by_its_cause_and_leaves_nothing(judge, file, cause):
    before = rows_on_the_site()
    with pytest.raises(Refusal, match=cause) as refusal:
        bring_in(judge, file)
    assert (refusal.value.field, rows_on_the_site()) == ("file", before)


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("MAX_FILE", "file may be 0 MB"),
        ("MAX_TEXT", "Apart from its pictures"),
        ("MOST_PICTURES", "There may be 0"),
        ("MOST_MEGAPIXELS", "0 megapixels"),
    ],
)
def test_an_oversized_file_is_neither_read_nor_written(judge, monkeypatch, limit, cause):
    adventure = bring_in(judge, heist())
    monkeypatch.setattr(reading, limit, 0)
    with pytest.raises(Refusal, match=cause):
        bring_in(judge, heist())
    with pytest.raises(Refusal, match=f"No campaign could take.*{cause}"):
        export_adventure(judge, adventure)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_again_on_windows_reads_the_same(encoding):
    text = json.dumps(heist(), indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert read_adventure_file(text.encode(encoding))["npcs"][0]["name"] == "Zoë"


def test_the_api_and_the_page_take_the_file_that_they_give(api, web, judge):
    adventure, there = bring_in(judge, heist()), elsewhere()
    data = api(judge).get(reverse("api-export-adventure", args=[adventure.pk])).content

    def send(client, route, content, **options):
        file = SimpleUploadedFile("heist.json", content)
        return client.post(reverse(route, args=[there.campaign.pk]), {"file": file}, **options)

    assert (
        len(send(api(there), "api-import-adventure", data, format="multipart").json()["scenes"])
        == 2
    )
    assert (
        "empty"
        in send(api(there), "api-import-adventure", b"", format="multipart").json()["file"][0]
    )
    page = web(there).get(send(web(there), "import-adventure", data).url)
    assert "The job" in page.text
    printed = web(there).get(reverse("print-adventure", args=[page.context["adventure"].pk])).text
    for words in ("Goon ×2 (C1)", "Bankers.", "A glove", "Afraid of", "&lt;script&gt;"):
        assert words in printed


def test_where_heroes_start_is_kept_in_a_campaign_that_has_none_yet(judge):
    adventure = bring_in(judge, heist())
    assert json.loads(export_adventure(judge, adventure))["encounters"][0]["heroes_at"] == ["A3"]
    make_character(judge)
    scene = selectors.scenes_of(judge, adventure.pk).get(name="The job")
    fight = table_for(judge, playing.open_fight(seat=judge, scene_id=scene.pk).pk).fight
    (hero,) = (f for f in fight.fighters.values() if not f.is_npc)
    assert fight.spots[hero.id].cell.name == "A3"


def test_the_most_karma_that_an_npc_can_hold_travels(judge):
    npc, there = make_character(judge, "Slag", kind="npc", karma=999_999_999), elsewhere()
    adventure = services.create_adventure(seat=judge, name="Riches")
    services.add_scene(seat=judge, adventure_id=adventure.pk, name="The vault", cast=[npc.pk])
    bring_in(there, export_adventure(judge, adventure))
    assert roster(there).get(name="Slag").karma.balance == 999_999_999
