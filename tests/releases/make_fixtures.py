"""Writes this version's fixtures: `pytest tests/releases/make_fixtures.py`.

Run it once for each release that changes what is stored. Never replace an earlier release's files.
"""

import gzip
import tomllib
from pathlib import Path

from campaigns.seats import seat_of
from characters.builder.finishing import generate
from characters.exporting.files import WRITERS
from characters.exporting.sheets import sheets_for
from characters.karma.services import adjust_karma
from characters.models import Character
from combat.access import running_encounters, table_for
from combat.play.pending import pending_of
from combat.play.services import answer, perform
from rules.combat.actions import Act, NewTurn
from stories.adventure_file.writing import export_adventure
from stories.adventures.selectors import visible_adventures
from tests.access.world import build_world
from tests.releases.classic_evening import play_a_classic_evening
from tests.releases.seasoned import play_a_season
from uhweb.backups.files import write_backup
from uhweb.campaign_file.writing import export_campaign

PROJECT = Path(__file__).parents[2] / "pyproject.toml"
VERSION = tomllib.loads(PROJECT.read_text("utf-8"))["project"]["version"]


def test_write_the_fixtures(transactional_db, tmp_path):
    folder = Path(__file__).parent / VERSION
    folder.mkdir()
    world = build_world()
    seat = seat_of(world.users["judge"], world.values["campaign_id"])
    for seed in range(5):
        generate(seat=seat, kind="npc" if seed % 2 else "hero", seed=seed)
    adjust_karma(seat=seat, character_id=world.values["character_id"], amount=500, reason="Rescue")

    fight = running_encounters(seat).get()
    here, me, foe = (
        {"seat": seat, "encounter_id": fight.pk},
        world.values["combatant_id"],
        world.values["foe"],
    )
    answer(question_id=pending_of(fight).question_id, **here)
    for move in ("charge", "grab", "grapple"):
        perform(action=NewTurn(), **here)
        act = Act(actors=(me,), targets=(foe,), move=move, force=True)
        perform(action=act, dice={"defense": 50, "attack": 100}, unasked=True, **here)
    perform(
        action=Act(actors=(me,), targets=(foe,), karma=True, force=True), dice={"attack": 5}, **here
    )
    assert table_for(seat, fight.pk).encounter.pending
    assert Character.objects.count() > 5

    write_campaign_and_site(seat, folder, tmp_path)


def test_write_a_seasoned_campaign(transactional_db, tmp_path, api):
    folder = Path(__file__).parent / f"{VERSION}-seasoned"
    folder.mkdir()
    judge = play_a_season(api)
    write_campaign_and_site(judge, folder, tmp_path)
    for extension, write in WRITERS.items():
        (folder / f"characters.{extension}").write_bytes(write(sheets_for(judge)))


def test_write_a_classic_campaign(transactional_db, tmp_path):
    folder = Path(__file__).parent / f"{VERSION}-classic"
    folder.mkdir()
    judge = play_a_classic_evening()
    write_campaign_and_site(judge, folder, tmp_path)
    adventure = export_adventure(judge, visible_adventures(judge).get())
    (folder / "adventure.json").write_bytes(adventure)


def write_campaign_and_site(seat, folder, tmp_path):
    (folder / "campaign.uhweb").write_bytes(export_campaign(seat))
    write_backup(tmp_path / "backup")
    (folder / "site.backup.gz").write_bytes(gzip.compress((tmp_path / "backup").read_bytes()))
