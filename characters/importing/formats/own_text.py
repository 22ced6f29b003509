"""The stat blocks that we export, as text or Markdown. A last line names the format."""

import re
from collections.abc import Iterator

from characters.importing.decoding import one_line
from characters.importing.formats.own_fields import VERSION, take_field
from characters.importing.formats.text import read_text
from characters.importing.reading import Reading, require_version

FOOTER = "uhweb stat block, version"
_FOOTER = re.compile(rf"\W{{0,3}}{FOOTER} (\w+)\W{{0,3}}".replace(" ", r"\s"), re.IGNORECASE)
_PADDED_MARK = re.compile(r"^(##|-|>|Name:)\xa0", re.MULTILINE)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_ROW = re.compile(r"\| ([^|]+) \| ([^|]+) \|")


def read_blocks(text: str) -> Iterator[Reading]:
    """Our own blocks exactly, and any others around them as well as can be."""
    if "uhweb" not in text.lower():
        yield from read_text(text)
        return
    lines = _PADDED_MARK.sub(r"\1 ", text).split("\n")
    done, start = 0, None
    for index, line in enumerate(lines):
        if line.lower().startswith(("name: ", "## ")):
            start = index
        elif not line.startswith((">", "-")) and (footer := _FOOTER.fullmatch(line.strip())):
            require_version(footer[1], VERSION)
            if start is not None:
                yield from read_text("\n".join(lines[done:start]), done + 1)
                yield _read_own(lines[start : index + 1], start + 1)
                done, start = index + 1, None
    yield from read_text("\n".join(lines[done:]), done + 1)


def _read_own(lines: list[str], number: int) -> Reading:
    reading = Reading(place=f"line {number}", source="\n".join(lines))
    markdown = lines[0].startswith("## ")
    fields: list[tuple[str, list[str]]] = []
    for line in filter(str.strip, lines[:-1]):
        line = _from_markdown(line) if markdown else line
        if fields and line.startswith(("- ", ">")):
            fields[-1][1].append(line[2:])
        elif line:
            label, _, text = line.partition(":")
            fields.append((label, [text.strip()]))
    for label, parts in fields:
        text = "\n".join(parts)
        if not take_field(reading, one_line(label), text):
            reading.unread.append(f"{label}: {text}".strip(": "))
    return reading


def _from_markdown(line: str) -> str:
    if line.startswith(">"):
        return line
    if one_line(line).startswith(("| Ability |", "|-")):
        return ""
    if row := _ROW.fullmatch(one_line(line)):
        return f"{row[1]}: {row[2]}"
    if line.startswith("## "):
        line = f"Name: {line[3:]}"
    elif line.startswith("**"):
        line = line.replace("**", "", 2)
    return _ESCAPE.sub(r"\1", line)
