import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.journal.undo import undo
from characters.bodies import build_of, profile_of
from characters.health.services import treat_character
from characters.importing.pending import pending_of
from characters.karma.accounts import standing_of
from characters.karma.services import adjust_karma, set_aside
from characters.models import Character, Dossier
from characters.selectors import roster
from characters.services import set_visibility
from rules.errors import RuleError
from rules.harm.treatments import Damage
from tests.factories import make_character
from tests.importing.desk import page_fields, url
from tests.importing.sheets import ABILITIES, LABELS, SCORES, VILLAIN, names, read
from uhweb.cli import importing
from uhweb.cli.arguments import parse

ROSTER = "Name,F,A,S,E,R,I,P" + "".join(f"\nThug {n},Gd,Gd,Gd,Gd,Gd,Gd,Gd" for n in range(30))


def listed(seat):
    return [character.name for character in roster(seat)]


@pytest.fixture
def send(api):
    return lambda seat, text, **more: api(seat).post(url("api-import", seat), {"text": text} | more)


def test_a_villain_arrives_hidden_with_the_printed_totals_and_the_unread_lines(judge, send):
    text = VILLAIN.replace("96", "120\nSmells of tar").replace("Good\n", "Good\nLuck\n")
    assert send(judge, text).status_code == 201
    villain = Character.objects.get()
    assert (villain.visibility, profile_of(villain).health) == ("hidden", 120)
    assert [power.name for power in build_of(villain).powers] == [
        "Body Armor",
        "Luck",
        "Plasma Beam",
    ]
    assert "Smells of tar" in villain.dossier.private_notes
    assert build_of(villain).powers[1].rankless


def test_one_incomplete_character_saves_nobody(judge, send):
    text = f"{ROSTER}\nBlur,Gd,*,Gd,Gd,Gd,Gd,Gd"
    assert "Blur (line 32) still needs: Agility" in send(judge, text).data["file"][0]
    assert listed(judge) == []
    assert len(send(judge, text, skip=[30]).data["created"]) == 30


def test_one_undo_takes_back_what_was_added_and_replaced_and_players_saw_nothing(judge, send):
    old = make_character(judge, "thug 3", kind="npc", unique=True, strength=50)
    treat_character(seat=judge, character_id=old.pk, treatment=Damage(5))
    reply = send(judge, ROSTER, existing="replace").data
    new = Character.objects.get(pk=old.pk)
    assert (len(reply["created"]), names(reply["replaced"])) == (29, ["Thug 3"])
    assert (profile_of(new).health, new.vitals.damage, new.campaign.public_revision) == (40, 5, 0)
    undo(seat=judge)
    assert [(c.name, profile_of(c).health) for c in roster(judge)] == [("thug 3", 80)]


def test_a_name_that_exists_is_skipped_or_numbered(judge, send):
    send(judge, VILLAIN)
    assert send(judge, VILLAIN, existing="skip").data["skipped"] == ["Slagheap"]
    send(judge, f"{VILLAIN}\n{VILLAIN}")
    assert listed(judge) == ["Slagheap", "Slagheap (2)", "Slagheap (3)"]


def test_a_player_imports_their_own_hero_and_never_meets_a_hidden_name(judge, player, send):
    make_character(judge, "Slagheap", kind="npc")
    assert send(player, VILLAIN, kind="npc").status_code == 403
    (made,) = send(player, VILLAIN, existing="replace").data["created"]
    assert (made["name"], Character.objects.get(pk=made["id"]).owner) == ("Slagheap", player.user)


def test_a_player_cannot_replace_anothers_hero(judge, player, send):
    make_character(judge, "Thug 29")
    assert send(player, ROSTER, existing="replace").status_code == 403
    assert listed(judge) == ["Thug 29"]


def test_a_corrected_preview_can_be_sent_back(judge, api, send):
    text = VILLAIN.replace("Ty (6)", "?")
    preview = api(judge).post(url("api-import-preview", judge), {"text": text}).json()
    preview["characters"][0]["abilities"]["strength"] = "Typical"
    assert send(judge, json.dumps(preview)).status_code == 201
    assert profile_of(Character.objects.get()).health == 96


def test_five_megabytes_are_taken_here_and_no_more(judge, api, web):
    text = VILLAIN + " " * 5_000_000
    assert api(judge).post(url("api-import-preview", judge), {"text": text}).status_code == 200
    for padding, status in ((b"", 200), (b" " * 300_000, 400)):
        file = SimpleUploadedFile("big.txt", text.encode() + padding)
        assert (
            web(judge, htmx=True).post(url("import", judge), {"file": file}).status_code == status
        )


@pytest.mark.parametrize(
    ("line", "chosen", "unique"),
    [
        ("Real Name: Viktor Kessel", {}, True),
        ("Real Name: Viktor Kessel", {"r0-in_fights": "copies"}, False),
        ("", {}, True),
        ("", {"r0-in_fights": "copies"}, False),
    ],
)
def test_a_named_npc_is_one_of_a_kind_unless_the_judge_chooses(judge, web, line, chosen, unique):
    client, preview = web(judge, htmx=True), url("import-preview", judge)
    client.post(url("import", judge), {"text": f"Baron Slag\n{line}\n{ABILITIES}"})
    assert ("<b>Real name:</b> Viktor Kessel" in client.get(preview).text) is bool(line)
    client.post(preview, page_fields(client, judge) | chosen | {"step": "save"})
    assert Character.objects.get().unique is unique


def test_corrections_are_kept_from_page_to_page_until_all_is_saved(judge, web):
    client, preview = web(judge, htmx=True), url("import-preview", judge)
    client.post(url("import", judge), {"text": f"{ROSTER}\nBlur,Gd,*,Gd,Gd,Gd,Gd,Gd"})
    first = page_fields(client, judge) | {"r0-name": "Boss", "r1-ticked": "", "step": "save"}
    assert list(client.post(preview, first | {"r0-psyche": "Grand"}).json()["errors"]) == [
        "r0-psyche"
    ]
    assert client.post(preview, first)["HX-Redirect"].endswith("page=2")
    second = page_fields(client, judge, 2) | {"step": "save"}
    assert client.post(preview, second).json() == {"errors": {"r30-agility": ["Needed."]}}
    assert listed(judge) == []
    client.post(preview, second | {"r30-agility": "Am"})
    assert (listed(judge)[:3], len(listed(judge))) == (["Blur", "Boss", "Thug 2"], 30)
    assert (pending_of(judge), client.post(preview, second).status_code) == (None, 409)


@pytest.mark.parametrize("extension", ["csv", "xlsx", "json"])
def test_an_export_holds_only_what_its_reader_may_see(judge, player, api, extension):
    make_character(judge, "Hidden", kind="npc")
    for name in ("known", "shown"):
        npc = make_character(judge, name, kind="npc")
        set_visibility(seat=judge, character_id=npc.pk, visibility=name)
    secrets = dict.fromkeys(("civilian_name", "private_notes", "judge_notes"), "SECRET")
    Dossier.objects.update(secret_identity=True, **secrets)
    theirs, whole = (
        read(api(seat).get(url("api-export-roster", seat), {"as": extension}).content)
        for seat in (player, judge)
    )
    assert (names(theirs), "SECRET" in str(theirs)) == (["shown"], False)
    assert [str(character).count("SECRET") for character in whole] == [3, 3, 3]


def test_a_stat_block_holds_no_secret_and_a_veiled_sheet_is_not_exported(judge, player, web):
    npc = make_character(judge, "Moth", kind="npc")
    Dossier.objects.update(secret_identity=True, civilian_name="SECRET", judge_notes="SECRET")
    address = reverse("export-character", args=[npc.pk])
    assert b"SECRET" not in web(judge).get(address, {"as": "md"}).content
    assert web(player).get(address, {"as": "json"}).status_code == 404
    set_visibility(seat=judge, character_id=npc.pk, visibility="known")
    assert web(player).get(address, {"as": "json"}).status_code == 403


def test_the_command_previews_with_no_campaign_and_saves_into_one(judge, tmp_path, capsys):
    file = tmp_path / "cast.txt"
    file.write_text(f"{VILLAIN}\n\n{ABILITIES}")
    importing.run(parse(["import", str(file), "--dry-run", "--json"]))
    villain, nameless = json.loads(capsys.readouterr().out)["characters"]
    assert villain["abilities"] == dict(zip(map(str.lower, LABELS), SCORES, strict=True))
    assert (nameless["name"], listed(judge)) == (None, [])
    saving = ["import", str(file), "--campaign", "harbor watch"]
    with pytest.raises(RuleError, match="still needs: Name"):
        importing.run(parse(saving))
    importing.run(parse([*saving, "--skip-incomplete"]))
    assert (capsys.readouterr().out, listed(judge)) == ("1 added, 1 skipped\n", ["Slagheap"])


def test_too_many_replacements_at_once_save_nothing(judge, send, monkeypatch):
    send(judge, ROSTER)
    monkeypatch.setattr("characters.importing.services.MOST_REPLACED", 29)
    reply = send(judge, f"{ROSTER}\nMoth,Gd,Gd,Gd,Gd,Gd,Gd,Gd", existing="replace")
    assert "replaces 29 characters at most" in reply.data["existing"][0]
    assert len(listed(judge)) == 30


@pytest.mark.parametrize("extension", ["json", "csv", "xlsx", "txt", "md"])
def test_millions_of_karma_come_back_through_the_preview(judge, api, web, extension):
    rivet = make_character(judge, karma=999_999_999)
    set_aside(seat=judge, character_id=rivet.pk, amount=2_000_000)
    adjust_karma(seat=judge, character_id=rivet.pk, amount=2_000_000)
    address = reverse("api-export-character", args=[rivet.pk])
    address = url("api-export-roster", judge) if extension in ("csv", "xlsx") else address
    file = SimpleUploadedFile("file", api(judge).get(address, {"as": extension}).content)
    client = web(judge, htmx=True)
    client.post(url("import", judge), {"file": file})
    client.post(url("import-preview", judge), page_fields(client, judge) | {"step": "save"})
    copy = roster(judge).get(name="Rivet (2)")
    assert (copy.karma.balance, standing_of(copy).savings.balance) == (999_999_999, 2_000_000)


@pytest.mark.parametrize("written", ["12,345,678", "12.345.678", "12 345 678", "12345678.0"])
def test_millions_are_read_as_a_spreadsheet_writes_them(written):
    (rivet,) = read(f"Name;F;A;S;E;R;I;P;Karma\nRivet;Gd;Gd;Gd;Gd;Gd;Gd;Gd;{written}")
    assert rivet["karma"] == 12_345_678


def test_what_players_see_is_compared_once_however_many_are_replaced(judge, send, monkeypatch):
    send(judge, ROSTER)
    looks = []
    monkeypatch.setattr("characters.access.PLAYER_VIEWS", [lambda *npcs: looks.append(len(npcs))])
    send(judge, ROSTER, existing="replace")
    assert looks == [30, 30]
