"""Tells a PDF or an office file by its bytes, and says why one of their kin cannot be read."""

from io import BytesIO
from zipfile import ZipFile

from characters.importing.extracting.parts import too_large
from characters.importing.reading import UnreadableError

MAX_UNPACKED_MEGABYTES = 25
LOCKED = "This file is encrypted. Open it with its password, and save a copy that has none."
_NAMES = {"pdf": "PDF", "docx": "Word file", "xlsx": "workbook", "ods": "spreadsheet"}
_OLD_OFFICE = {
    "EncryptedPackage": LOCKED,
    "WordDocument": "This is an old Word file (.doc). Save it as .docx or PDF, and import that.",
    "": "This is an old Office file (.doc or .xls). Save it as .docx or .xlsx, and import that.",
}


def damaged(kind: str = "") -> UnreadableError:
    return UnreadableError(
        f"This {_NAMES.get(kind, 'file')} is damaged or cut short. Save or download it again."
    )


def kind_of(data: bytes) -> str:
    """pdf, docx, xlsx or ods. Anything that may be text has no kind."""
    if data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"%PDF-"):
        return "pdf"
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        streams = (name for name in _OLD_OFFICE if name.encode("utf-16-le") in data)
        raise UnreadableError(_OLD_OFFICE[next(streams)])
    if data.startswith(b"{\\rtf"):
        raise UnreadableError("This is a rich-text file. Save it as .docx, or paste its text.")
    if not data.startswith(b"PK\x03\x04"):
        return ""
    try:
        return _kind_of_zip(data)
    except UnreadableError:
        raise
    except Exception:  # zipfile lets through whatever its decompressors raise.
        raise damaged() from None


def unpacked_size(data: bytes) -> int:
    """zipfile stops at the size that an entry declares, so a false one gains nothing."""
    with ZipFile(BytesIO(data)) as archive:
        return sum(entry.file_size for entry in archive.infolist())


def _kind_of_zip(data: bytes) -> str:
    if unpacked_size(data) > MAX_UNPACKED_MEGABYTES << 20:
        raise too_large(f"unpacks to more than {MAX_UNPACKED_MEGABYTES} MB")
    with ZipFile(BytesIO(data)) as archive:
        names = archive.namelist()

        def start_of(name: str) -> bytes:
            if name not in names:
                return b""
            with archive.open(name) as entry:
                return entry.read(1 << 16)

        if b"encryption-data" in start_of("META-INF/manifest.xml") or any(
            entry.flag_bits & 1 for entry in archive.infolist()
        ):
            raise UnreadableError(LOCKED)
        if b"opendocument.spreadsheet" in start_of("mimetype"):
            return "ods"
    for folder, kind in (("word/", "docx"), ("xl/", "xlsx")):
        if any(name.startswith(folder) for name in names):
            return kind
    raise UnreadableError(
        "This is a zip archive or a document of another kind. Unpack it, or save it as .docx, "
        ".xlsx, .ods or PDF."
    )
