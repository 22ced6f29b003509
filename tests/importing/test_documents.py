import psutil
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from characters.importing.decoding import decode, without_html
from characters.importing.extracting import worker
from characters.importing.reading import UnreadableError
from tests.importing.documents import (
    ods,
    ods_cell,
    ods_row,
    pdf,
    with_entry,
    word,
    workbook,
    zipped,
)
from tests.importing.sheets import (
    ABILITIES,
    CODES,
    LABELS,
    NAMES,
    SCORES,
    VILLAIN,
    names,
    one,
    ranks,
    read,
    scores,
    warns,
)

HEADER = ["Name", *"FASERIP"]
POWERS = {"Body Armor": 10, "Plasma Beam": 30}
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)


def villain(name):
    return VILLAIN.replace("Slagheap", name)


def summary(source):
    return [(c["name"], scores(c), ranks(c)) for c in read(source)]


def test_a_pdf_is_read_column_by_column_without_its_running_head_and_page_numbers():
    cast = [("Zoë", "Tide"), ("Moth", "Gale"), ("Rook", "Wren")]
    pages = [
        (f"Rogues of the Harbor\n{villain(left)}", f"{villain(right)}\n{number}")
        for number, (left, right) in enumerate(cast, 11)
    ]
    found = read(pdf(*pages))
    assert [(c["name"], c["place"]) for c in found] == [
        (name, f"page {number}") for number, pair in enumerate(cast, 1) for name in pair
    ]
    for character in found:
        assert (scores(character), ranks(character), character["unread"]) == (SCORES, POWERS, [])
        assert names(character["talents"]) == ["Martial Arts A", "Martial Arts E"]


def test_a_stat_block_runs_over_a_page_and_a_scanned_page_is_named():
    top, rest = VILLAIN.replace("Remarkable", "Remark-\nable").split("E: In")
    slagheap = one(pdf(top, "E: In" + rest, "", password=""))
    assert (scores(slagheap), ranks(slagheap)) == (SCORES, POWERS)
    assert warns(slagheap, "perhaps scans, were not read: 3.")


def test_a_word_file_gives_stat_blocks_however_they_are_laid_out():
    def bullet(document):
        document.add_paragraph("Flight: Good", "List Bullet")

    flies = "Powers:\nFlight: Good"
    document = word(
        lambda document: document.add_heading("Moth"),
        [list("FASERIP"), CODES],
        "Powers",
        bullet,
        "\nTide",
        [["\n".join(LABELS), "\n".join(NAMES), flies]],
        "",
        [[f"Gale\n{ABILITIES}\n{flies}", f"Rook\n{ABILITIES}\n{flies}"]],
        "",
        [["Name", "Wren"], *zip(LABELS, NAMES, strict=True), ["Powers", "Flight: Good"]],
        "",
        [HEADER, ["Kite", *CODES]],
        flies,
    )
    cast = ["Moth", "Tide", "Gale", "Rook", "Wren", "Kite"]
    assert summary(document) == [(name, SCORES, {"Flight": 10}) for name in cast]


def test_a_roster_in_a_word_file_is_a_table_and_the_words_after_it_are_kept():
    rows = [[*HEADER, "Powers"], ["Moth", *CODES, "Flight: Gd\nLeaping: Ex"], ["Tide", *CODES]]
    slagheap, moth, tide = read(word(VILLAIN, rows, "Both owe the Baron."))
    assert (ranks(slagheap), ranks(moth)) == (POWERS, {"Flight": 10, "Leaping": 20})
    assert (scores(tide), tide["unread"]) == (SCORES, ["Both owe the Baron."])


@pytest.mark.parametrize("save", [word, pdf])
def test_a_roster_may_be_typed_into_a_document(save):
    text = f"{','.join(HEADER)}\nMoth,{','.join(CODES)}\nTide,{','.join(CODES)}"
    assert summary(save(text)) == [("Moth", SCORES, {}), ("Tide", SCORES, {})]


def test_text_boxes_and_tracked_changes_read_as_word_shows_them():
    def box(document):
        line = (
            "<w:p><w:r><w:t>Flight: </w:t></w:r><w:del><w:r><w:t>Poor</w:t></w:r></w:del>"
            "<w:ins><w:r><w:t>Amazing</w:t></w:r></w:ins></w:p>"
        )
        xml = f"<w:pict {nsdecls('w')}><w:txbxContent>{line}</w:txbxContent></w:pict>"
        document.add_paragraph().add_run().element.append(parse_xml(xml))

    assert ranks(one(word(f"Moth\n{ABILITIES}\nPowers:", box))) == {"Flight": 50}


def test_an_ods_file_gives_stored_numbers_repeated_cells_and_a_stat_block_on_a_sheet():
    moth = ["Moth", 20, 30, 6, 40, ods_cell(10, 2), 4, "Flight: Gd\nLeaping: Ex"]
    padding = ods_row([ods_cell("", 16384)], 1_048_000)
    block = [["Tide"], list("FASERIP"), CODES, ["Powers"], ["Flight", "Good"]]
    assert summary(ods([[*HEADER, "Powers"], moth, padding], block)) == [
        ("Moth", SCORES, {"Flight": 10, "Leaping": 20}),
        ("Tide", SCORES, {"Flight": 10}),
    ]


@pytest.mark.parametrize("kind", ["pdf", "docx", "ods"])
def test_the_api_takes_a_document(judge, api, kind):
    save = {"pdf": pdf, "docx": word, "ods": lambda text: ods([[x] for x in text.split("\n")])}
    file = SimpleUploadedFile("rogues", save[kind](VILLAIN))
    address = reverse("api-import-preview", args=[judge.campaign.pk])
    preview = api(judge).post(address, {"file": file}, format="multipart").json()
    assert (preview["read_as"], ranks(preview["characters"][0])) == (kind, POWERS)


def test_excels_escapes_are_decoded():
    moth = one(workbook([[*HEADER, "Talents"], ["Mo_x0074_h", *CODES, "Guns_x000D_\nLaw_x000D_"]]))
    assert (moth["name"], names(moth["talents"])[0], len(moth["talents"])) == ("Moth", "Guns", 2)


def test_a_large_workbook_reads_as_a_small_one_does():
    found = summary(workbook([HEADER, *([f"Thug {n}", *CODES] for n in range(900))]))
    assert (len(found), found[-1]) == (900, ("Thug 899", SCORES, {}))


REFUSALS = {
    "pages are scans": lambda: pdf("", ""),
    "encrypted. Open": lambda: pdf(VILLAIN, password="secret"),
    "is encrypted": lambda: OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"),
    "its password": lambda: ods([], manifest="<manifest:encryption-data/>"),
    r"old Word file \(.doc\)": lambda: OLD_OFFICE + "WordDocument".encode("utf-16-le"),
    "old Office file": lambda: OLD_OFFICE,
    "Word file has no text": word,
    "Word file is damaged": lambda: with_entry(word("x"), "word/document.xml", lambda x: x[:-30]),
    "PDF is damaged": lambda: pdf(VILLAIN)[:200],
    "zip archive": lambda: zipped({"villains.txt": VILLAIN}),
    "500 pages": lambda: pdf(*[""] * 501),
    "200 sheets": lambda: ods(*[[]] * 201),
    "100,000 rows": lambda: ods([ods_row([ods_cell("x", 10**9)], 10**9)]),
    "5 MB of text": lambda: ods([ods_row(["x" * 1000], 6000)]),
    "unpacks to more": lambda: zipped({"word/document.xml": b" " * 26 * 2**20}),
    "JSON breaks off at line 1": lambda: '// Moth\n{"name": "Moth"}',
    "200,000 lines": lambda: "a\n" * 200_001,
}


@pytest.mark.parametrize("reason", REFUSALS)
def test_a_refusal_names_its_cause(reason):
    with pytest.raises(UnreadableError, match=reason):
        read(REFUSALS[reason]())


def test_when_time_is_up_the_work_stops(monkeypatch):
    monkeypatch.setattr(worker, "MAX_SECONDS", 0.001)
    before = psutil.Process().children()
    with pytest.raises(UnreadableError, match="seconds to read"):
        read(pdf(VILLAIN))
    assert psutil.Process().children() == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_one_rare_letter_does_not_garble_the_rest(encoding):
    text = villain("Dušan") + "History: He robbed José’s café.\n"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "text", ["★Star★", "Ω≈ç√∫", 'José <meta charset="windows-1252">', "\x1b[KMoth\n"]
)
def test_utf_8_comes_back_whole_whatever_it_looks_like_or_says(text):
    assert decode(text.encode()) == text


def test_html_leaves_only_its_words():
    markup = '<p title="a>b">5 < 6 &amp; <b>so</b></p><script>x()</script><!-- <p> --><li>&lt;p&gt;'
    assert without_html(markup) == "5 < 6 & so\n<p>"


def drawn(*lines, picture=False):
    """Each line is its size, its height on the page and its text, in the order that is stored."""
    text = "".join(f"BT /F {size} Tf 40 {y} Td ({line}) Tj ET\n" for size, y, line in lines)
    image = "q 500 0 0 600 40 90 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
    return (text + image * picture).encode()


def body(text, top=700):
    return [(11, top - 14 * row, line) for row, line in enumerate(text.split("\n"))]


STAMPS = [(7, 770, "Harbor Rogues"), (7, 20, "file:///rogues.html 1/1")]


def test_a_header_that_a_browser_prints_last_is_not_a_power():
    moth = one(pdf(drawn(*body(f"Moth\n{ABILITIES}\nPowers:\nFlight: Good"), *STAMPS)))
    assert (moth["name"], ranks(moth), moth["unread"]) == ("Moth", {"Flight": 10}, [])


@pytest.mark.parametrize(("last", "kept"), [("Harbor Rogues", []), ("Wrestling", ["Wrestling"])])
def test_a_title_before_each_page_number_is_dropped_but_a_talent_is_not(last, kept):
    pages = (f"Thug {n}\n{ABILITIES}\nTalents:\nGuns\n{last}\nPage {n} of 2" for n in (1, 2))
    assert [names(c["talents"]) for c in read(pdf(*pages))] == [["Guns", *kept]] * 2


def test_a_scan_with_a_printed_header_is_still_a_scan():
    scan = drawn(*STAMPS, picture=True)
    with pytest.raises(UnreadableError, match="pages are scans"):
        read(pdf(scan))
    assert warns(one(pdf(VILLAIN, scan)), "perhaps scans, were not read: 2.")


@pytest.mark.parametrize(("size", "name"), [(18, "Old Man Winter"), (11, "Old Man")])
def test_a_name_in_large_type_may_take_two_lines(size, name):
    page = drawn((18, 700, "Old Man"), (size, 680, "Winter"), *body(ABILITIES, 660))
    assert one(pdf(page))["name"] == name
