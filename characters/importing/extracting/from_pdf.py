"""A PDF's pages. PDFium gives text in the order it was written, so column follows column."""

import re

import pypdfium2

from characters.importing.extracting.kinds import LOCKED
from characters.importing.extracting.parts import MAX_PAGES, Allowance, Part, too_large
from characters.importing.reading import UnreadableError

_LOCKS = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
# PDFium joins a word that was broken at the end of a line, and leaves this for the hyphen.
_BROKEN_WORD = re.compile("[\ufffe\x02](?=([A-Z0-9])?)")


def parts_in(data: bytes) -> list[Part]:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKS:
            raise UnreadableError(LOCKED) from None
        raise
    if len(document) > MAX_PAGES:
        raise too_large(f"has more than {MAX_PAGES} pages")
    allowance, parts = Allowance(), []
    for page in document:
        text = allowance.text(page.get_textpage().get_text_range())
        text = _BROKEN_WORD.sub(lambda found: "-" if found[1] else "", text)
        parts.append(Part(text="\n".join(text.splitlines()).strip()))
        page.close()
    return parts
