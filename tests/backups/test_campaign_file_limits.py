"""A campaign file is held to what forms allow, and arrives whole or not at all."""

import gzip
import json
from base64 import b64encode
from datetime import timedelta
from io import BytesIO
from pathlib import Path
from random import Random
from uuid import uuid4

import pytest
from django.core.exceptions import ValidationError
from django.db.models import CharField, JSONField
from django.utils import timezone
from PIL import Image

from campaigns.errors import Refusal
from campaigns.models import Campaign, Change, Entry
from campaigns.selectors import memberships_of
from characters.models import Character, Portrait
from characters.portraits.pictures import digest_of
from characters.portraits.services import picture_of, set_portrait
from combat.maps.models import AreaMap
from tests.backups.edits import put
from tests.factories import UserFactory, make_character
from uhweb.campaign_file import limits, reading, services
from uhweb.campaign_file.holdings import COLUMNS, PICTURES
from uhweb.campaign_file.rows import NewIds, columns_of
from uhweb.campaign_file.services import import_campaign
from uhweb.campaign_file.tables import FORMAT, carried_fields, tables
from uhweb.campaign_file.writing import export_campaign
from uhweb.deleting.erasing import sweep

SEASONED = (Path(__file__).parents[1] / "releases/0.1.0-seasoned/campaign.uhweb").read_bytes()
FIELDS = [(model, field) for model in tables().values() for field in carried_fields(model)]
CAMPAIGN = {"id": str(uuid4()), "name": "Harbor Watch"}


def file_of(held):
    held = {"campaigns.campaign": [CAMPAIGN]} | held
    return json.dumps({"format": FORMAT, "version": 1, "tables": held}).encode()


def row(**values):
    return {"id": str(uuid4()), "campaign": CAMPAIGN["id"]} | values


def encoded(image, kind="WEBP", **options):
    file = BytesIO()
    image.save(file, kind, lossless=True, **options)
    return file.getvalue()


def noise(seed, side):
    """It takes three bytes a pixel."""
    return encoded(Image.frombytes("RGB", (side, side), Random(seed).randbytes(3 * side * side)))


def test_every_json_column_says_what_it_holds():
    columns = ((model, field.name) for model, field in FIELDS if isinstance(field, JSONField))
    assert [each for each in columns if each[1] not in COLUMNS.get(each[0], {})] == []
    assert {(m, name) for m in COLUMNS for name in COLUMNS[m]} <= {(m, f.name) for m, f in FIELDS}


def test_every_column_that_could_hold_a_pictures_digest_keeps_that_picture_in_the_file():
    texts = ((m, f) for m, f in FIELDS if isinstance(f, CharField) and m not in PICTURES)
    digests = {(model, field.name) for model, field in texts if field.max_length == 32}
    assert digests == {column for columns in PICTURES.values() for column in columns}


@pytest.mark.parametrize(
    ("table", "path", "value"),
    [
        ("campaigns.campaign", ["clock"], 2**62),
        ("campaigns.campaign", ["start_date"], "9999-12-31"),
        ("campaigns.campaign", ["option_values", "rank_cap"], "zzz"),
        ("campaigns.campaign", ["option_values", "points_budget"], 1001),
        ("campaigns.campaign", ["name"], "Two\nlines"),
        ("characters.character", ["open_roll"], [1]),
        ("characters.character", ["portrait"], "../x"),
        ("characters.character", ["build", "abilities", "strength"], 1_000_001),
        ("characters.character", ["build", "gear"], [{"name": "Rope"}] * 201),
        ("characters.dossier", ["biography"], "x" * 20_001),
        ("characters.vitals", ["state"], "zzz"),
        ("characters.vitals", ["marks"], [{"name": "Dazed", "shift": 21}]),
        ("combat.combatant", ["turn", "actions"], 10**9),
        ("combat.encounter", ["turn_began"], 2**62),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_value_that_no_form_takes_is_refused_by_name(table, path, value):
    document = json.loads(gzip.decompress(SEASONED))
    put(document["tables"][table][0], path, value)
    with pytest.raises(Refusal, match=f"“{path[0]}” cannot be read in {table}, row 1"):
        reading.read_campaign_file(json.dumps(document).encode())


def test_a_call_names_a_real_ability():
    (call,) = reading.read_campaign_file(file_of({"calls.call": [row(stat="reason")]}))[
        tables()["calls.call"]
    ]
    assert call.stat == "reason"
    with pytest.raises(Refusal, match="“stat” cannot be read"):
        reading.read_campaign_file(file_of({"calls.call": [row(stat="zzz")]}))


def test_an_earlier_sheet_is_checked_too_since_it_can_be_restored():
    document = json.loads(gzip.decompress(SEASONED))
    change = next(c for c in document["tables"]["campaigns.change"] if c["field"] == "build")
    change["before"]["abilities"]["strength"] = 1_000_001
    with pytest.raises(Refusal, match=r"campaigns\.change"):
        reading.read_campaign_file(json.dumps(document).encode())


def test_a_limit_that_only_a_fields_validator_states_is_kept():
    column = columns_of(AreaMap)["columns"]
    column.check(26, NewIds())
    with pytest.raises(ValidationError):
        column.check(27, NewIds())


@pytest.mark.parametrize("table", ["characters.portrait", "combat.mappicture"])
def test_a_picture_is_one_that_an_upload_could_have_left(table):
    def read(webp):
        picture = {"digest": digest_of(webp), "webp": b64encode(webp).decode()}
        reading.read_campaign_file(file_of({table: [{"campaign": CAMPAIGN["id"]} | picture]}))

    red, blue = (Image.new("RGB", (8, 8), color) for color in ("red", "blue"))
    read(encoded(Image.new("RGB", (2048, 1))))
    read(b"No browser makes a picture of this.")
    for webp in (
        noise(0, side=20)[:-200],
        noise(0, side=20)[:30] + b"\xff" * 2000,
        encoded(Image.new("RGB", (2049, 1))),
        *(encoded(red, kind) for kind in ("PNG", "JPEG", "GIF", "AVIF")),
        encoded(red, save_all=True, append_images=[blue]),
    ):
        with pytest.raises(Refusal, match=f"{table}, row 1: the picture is"):
            read(webp)


def test_an_id_in_another_spelling_cannot_point_outside_the_file():
    scheme = row(name="The tide", reveals=[uuid4().hex])
    with pytest.raises(Refusal, match="“reveals” cannot be read"):
        reading.read_campaign_file(file_of({"stories.scheme": [scheme]}))


@pytest.mark.parametrize(
    ("held", "message"),
    [
        ({"campaigns.change": [{}] * 300_000}, "missing required field"),
        ({"campaigns.change": [{"entry": 0}] * 20_001}, "20,000 rows at most"),
        ({"characters.character": [{"id": 0}] * 10_001}, "10,000 characters at most"),
    ],
    ids=["empty rows", "too many rows", "too many characters"],
)
def test_a_flood_is_refused_before_any_row_is_made(held, message, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ROWS", 20_000)
    monkeypatch.setattr(reading, "row_from", None)
    with pytest.raises(Refusal, match=message):
        reading.read_campaign_file(file_of(held))


@pytest.mark.django_db
def test_a_file_holds_no_more_than_a_campaign_may():
    schemes = [row(name=f"Plot {number}") for number in range(21)]
    with pytest.raises(Refusal, match="20 schemes on show at most"):
        import_campaign(user=UserFactory(), data=file_of({"stories.scheme": schemes}))
    assert not Campaign.objects.exists()
    schemes[0]["present"] = False
    seat = import_campaign(user=UserFactory(), data=file_of({"stories.scheme": schemes}))
    seat.campaign.schemes.update(present=True)
    with pytest.raises(Refusal, match=r"No site could take.*20 schemes"):
        export_campaign(seat)


def test_replaced_pictures_stay_behind_and_what_is_still_too_large_is_not_written(
    judge, monkeypatch
):
    monkeypatch.setattr(reading, "MAX_UNPACKED", 100_000)
    hero = make_character(judge)
    for seed in range(4):
        set_portrait(seat=judge, character_id=hero.pk, webp=noise(seed, side=115))
    copy = import_campaign(user=judge.user, data=export_campaign(judge))
    assert picture_of(copy.campaign.characters.get()) == noise(3, side=115)
    assert Portrait.objects.filter(campaign=judge.campaign).count() == 4

    set_portrait(seat=judge, character_id=hero.pk, webp=noise(4, side=165))
    with pytest.raises(Refusal, match="No site could take"):
        export_campaign(judge)


@pytest.mark.django_db
def test_what_a_kill_leaves_is_in_nobodys_sight_and_is_swept_away_later(monkeypatch):
    user = UserFactory()
    monkeypatch.setattr(services, "_open_up", lambda *_: None)
    monkeypatch.setattr(services, "_erase_unless_opened", lambda *_: None)
    import_campaign(user=user, data=SEASONED)
    assert not memberships_of(user).exists()
    sweep()
    assert Character.objects.exists(), "It might still be arriving."
    Campaign.objects.update(erase_after=timezone.now() - timedelta(seconds=1))
    sweep()
    assert not any(model.objects.exists() for model in (Campaign, Character, Entry, Change))
