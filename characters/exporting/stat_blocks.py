"""A character for a forum or a chat. It is meant to be posted, so it holds no secrets,
and only what its edition plays.
"""

import re
from dataclasses import replace

from characters.exporting.fields import all_lists_of, facts_of, ranked, scores_of, totals_of
from characters.exporting.sheets import Sheet
from characters.importing.formats.own_fields import VERSION
from characters.importing.formats.own_text import FOOTER
from rules.editions import CORE
from rules.playable import playable
from rules.stats import Stat

_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~#&]")


def _public(sheet: Sheet) -> Sheet:
    told = ["kind", "unique", "villain", "secret_identity", "biography"]
    told += [] if sheet.facts.get("secret_identity") else ["civilian_name"]
    facts = {key: value for key, value in sheet.facts.items() if key in told}
    return replace(sheet, facts=facts, build=playable(sheet.build, sheet.edition or CORE))


def _figures(sheet: Sheet) -> dict[str, str]:
    # Every edition's halves go by their core names, so that any site reads them.
    names = sheet.edition if sheet.edition and not sheet.edition.halves else CORE
    scores = {
        names.full_name(stat): str(n) if stat.primary is Stat.POPULARITY else ranked(n)
        for stat, n in scores_of(sheet.build).items()
    }
    return scores | {label: str(n) for label, n in totals_of(sheet).items()}


def _biography(sheet: Sheet) -> str:
    text = sheet.facts.get("biography", "")
    return "\n".join(f"> {line}" if line else ">" for line in text.split("\n")) if text else ""


def as_text(sheet: Sheet) -> str:
    sheet = _public(sheet)
    parts = [
        "\n".join(f"{label}: {text}" for label, text in fields.items())
        for fields in ({"Name": sheet.name} | facts_of(sheet), _figures(sheet))
    ]
    for label, lines in all_lists_of(sheet).items():
        parts += ["\n- ".join([f"{label}:", *lines])] if lines else []
    if biography := _biography(sheet):
        parts.append(f"Biography:\n{biography}")
    return "\n\n".join([*parts, f"({FOOTER} {VERSION})"]) + "\n"


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", text)


def as_markdown(sheet: Sheet) -> str:
    sheet = _public(sheet)
    facts = (f"**{label}:** {_escaped(text)}" for label, text in facts_of(sheet).items())
    rows = (f"| {label} | {text} |" for label, text in _figures(sheet).items())
    table = "\n".join(["| Ability | Rank |", "|---|---|", *rows])
    parts = [f"## {_escaped(sheet.name)}", "  \n".join(facts), table]
    for label, lines in all_lists_of(sheet).items():
        parts += ["\n- ".join([f"**{label}:**", *map(_escaped, lines)])] if lines else []
    if biography := _biography(sheet):
        parts.append(f"**Biography:**\n{biography}")
    return "\n\n".join([*filter(None, parts), f"*{FOOTER} {VERSION}*"]) + "\n"
