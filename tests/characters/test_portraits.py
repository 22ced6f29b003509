from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import ExifTags, Image
from pillow_heif import register_heif_opener

from campaigns.errors import Refusal
from campaigns.journal.undo import undo
from characters.portraits import pictures
from characters.portraits.pictures import portrait_from
from characters.services import set_visibility
from tests.factories import make_character


def encoded(image, kind="PNG", **options):
    data = BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def upload(client, character, data):
    url = reverse("change-portrait", args=[character.pk])
    reply = client.post(url, {"picture": SimpleUploadedFile("me.jpg", data)})
    character.refresh_from_db()
    return reply


def square(color):
    return encoded(Image.new("RGB", (8, 8), color))


def test_a_photo_is_shrunk_turned_upright_and_stripped():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Rosa Valdane"
    webp = portrait_from(BytesIO(encoded(Image.new("RGB", (2000, 1000)), "JPEG", exif=exif)))

    picture = Image.open(BytesIO(webp))
    assert (picture.size, dict(picture.getexif())) == ((256, 512), {})
    assert b"Valdane" not in webp


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIF"])
def test_a_photo_taken_sideways_is_turned_once_in_any_format(kind):
    register_heif_opener()
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Rosa Valdane"
    photo = Image.new("RGB", (128, 64), "blue")
    photo.paste("red", (0, 0, 64, 32))
    webp = portrait_from(BytesIO(encoded(photo, kind, exif=exif.tobytes())))

    picture = Image.open(BytesIO(webp))
    assert picture.size == (64, 128)
    assert picture.getpixel((56, 8)) == pytest.approx((255, 0, 0), abs=12)
    assert b"Valdane" not in webp


def test_a_50_megapixel_phones_size_is_taken_and_shrunk_without_seams():
    picture = Image.open(BytesIO(portrait_from(BytesIO(encoded(Image.new("1", (8160, 6144), 1))))))
    assert (picture.size, picture.convert("L").getextrema()) == ((512, 386), (255, 255))


def test_a_palettes_transparency_is_kept():
    webp = portrait_from(BytesIO(encoded(Image.new("P", (8, 8)), transparency=0)))
    assert Image.open(BytesIO(webp)).getpixel((4, 4))[3] == 0


def test_a_decoder_is_stopped_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr(pictures, "MAX_SECONDS", 0.001)
    with pytest.raises(Refusal, match="too long to read"):
        portrait_from(BytesIO(encoded(Image.new("RGB", (8, 8)), "JPEG")))
    assert portrait_from(BytesIO(square("red")))


@pytest.mark.parametrize(
    ("mode", "color", "kind"),
    [
        ("L", 128, "GIF"),
        ("I;16", 32768, "PNG"),
        ("CMYK", (0, 0, 0, 127), "JPEG"),
        ("LA", (128, 255), "PNG"),
    ],
)
def test_gray_stays_gray_in_any_color_mode(mode, color, kind):
    webp = portrait_from(BytesIO(encoded(Image.new(mode, (8, 8), color), kind)))
    assert Image.open(BytesIO(webp)).getpixel((4, 4))[:3] == pytest.approx((128,) * 3, abs=3)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"<svg></svg>", "not a picture"),
        (lambda: encoded(Image.effect_noise((99, 99), 50))[:500], "not a picture"),
        (lambda: square("red") + bytes(40 * 1024 * 1024), "over 40 MB"),
        (lambda: encoded(Image.new("1", (8100, 8100))), "over 65 megapixels"),
        (lambda: encoded(Image.new("1", (1, 70_000))), "over 65,535 pixels long"),
    ],
)
def test_a_bad_file_gets_a_clear_refusal(web, player, make, reason):
    hero = make_character(player)
    reply = upload(web(player, htmx=True), hero, make())

    assert reason in reply.json()["errors"]["picture"][0]
    assert (reply.status_code, hero.portrait_url) == (400, "")


def test_an_npcs_portrait_is_served_only_once_the_npc_is_on_the_players_roster(
    api, web, judge, player
):
    npc = make_character(judge, kind="npc")
    upload(web(judge), npc, square("red"))
    api_url = reverse("api-portrait", args=[npc.pk])

    assert web(player).get(npc.portrait_url).status_code == 404
    assert api(player).get(api_url).status_code == 404
    set_visibility(seat=judge, character_id=npc.pk, visibility="known")
    assert web(player).get(npc.portrait_url)["Content-Type"] == "image/webp"
    assert npc.portrait_url in web(player).get(reverse("roster", args=[npc.campaign_id])).text
    assert api(player).delete(api_url).status_code == 403


def test_undo_brings_the_earlier_portrait_back(api, web, player):
    hero = make_character(player)
    upload(web(player), hero, square("red"))
    body = {"picture": SimpleUploadedFile("me.png", square("blue"))}
    reply = api(player).put(reverse("api-portrait", args=[hero.pk]), body, format="multipart")

    assert reply.data["portrait"] not in (None, hero.portrait_url)
    assert web(player).get(hero.portrait_url).status_code == 404
    undo(seat=player)
    assert web(player).get(hero.portrait_url).status_code == 200
