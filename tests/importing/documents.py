"""Builds the PDF, Word, Excel and ODS files that tests and benchmarks import."""

from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

import docx
from openpyxl import Workbook
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject


def _names(**entries):
    return DictionaryObject(
        {
            NameObject(f"/{key}"): NameObject(f"/{value}") if isinstance(value, str) else value
            for key, value in entries.items()
        }
    )


def pdf(*pages, password=None):
    """A page is its text, a tuple of its columns' texts, or the bytes that draw it."""
    writer, file = PdfWriter(), BytesIO()
    font = _names(Type="Font", Subtype="Type1", BaseFont="Helvetica", Encoding="WinAnsiEncoding")
    for content in pages:
        page, stream = writer.add_blank_page(612, 792), DecodedStreamObject()
        page[NameObject("/Resources")] = _names(Font=_names(F=font))
        stream.set_data(content if isinstance(content, bytes) else _drawn(content))
        page.replace_contents(stream.flate_encode())
    if password is not None:
        writer.encrypt(password, "owner")
    writer.write(file)
    return file.getvalue()


def _drawn(content):
    return "\n".join(
        f"BT /F 9 Tf {40 + 280 * column} {750 - 12 * row} Td <{line.encode('cp1252').hex()}> Tj ET"
        for column, text in enumerate([content] if isinstance(content, str) else content)
        for row, line in enumerate(text.split("\n"))
    ).encode()


def word(*blocks):
    """A block is text, a table's rows, or a function that adds to the document."""
    document, file = docx.Document(), BytesIO()
    for block in blocks:
        if callable(block):
            block(document)
        elif isinstance(block, str):
            for line in block.split("\n"):
                document.add_paragraph(line)
        else:
            table = document.add_table(0, max(map(len, block)))
            for row in block:
                for cell, text in zip(table.add_row().cells, row, strict=False):
                    cell.text = text
    document.save(file)
    return file.getvalue()


def zipped(entries):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return file.getvalue()


def with_entry(data, name, change):
    with ZipFile(BytesIO(data)) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    return zipped(entries | {name: change(entries[name])})


def ods_cell(value, times=1):
    start = f'<table:table-cell table:number-columns-repeated="{times}"'
    if isinstance(value, int):
        start += f' office:value-type="float" office:value="{value}"'
        value = f"{value:.2f} pts"
    lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in value.splitlines())
    return f"{start}>{lines}</table:table-cell>"


def ods_row(cells, times=1):
    cells = "".join(c if str(c).startswith("<table:") else ods_cell(c) for c in cells)
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def ods(*sheets, manifest=""):
    """A sheet's rows are lists of cells, or what `ods_row` made."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "manifest")
    )
    tables = "".join(
        f'<table:table table:name="Sheet{number}">'
        + "".join(row if isinstance(row, str) else ods_row(row) for row in rows)
        + "</table:table>"
        for number, rows in enumerate(sheets, 1)
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
            "META-INF/manifest.xml": f"<manifest:manifest {spaces}>{manifest}</manifest:manifest>",
        }
    )


def workbook(*sheets):
    book, file = Workbook(), BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()
