"""Cuts text into stat blocks. Each is built around one run of abilities."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from characters.importing.formats.headings import STATS, could_be_name, header_start, heading_of
from characters.importing.formats.lines import Line, Pair
from characters.importing.labels import ABILITY_KEYS, LISTS
from characters.importing.reading import UnreadableError
from rules.stats import Stat

_FEWEST = 3
"""Fewer abilities than this are a remark, such as a power that raises Strength."""
_NEAR, _FAR = 3, 14
_PLACES = {s.value: ABILITY_KEYS.index(s.primary) for s in Stat if s.primary in ABILITY_KEYS}
_FORM = re.compile(
    r"\b(?:forms?|transform\w*|becomes?|alter ego|mode|following|follows|while|when)\b"
    r"|\b(?:in|with|without) (?:his |her |the )?(?:armou?r|suit)\b",
    re.IGNORECASE,
)


@dataclass
class Run:
    first: int
    last: int
    keys: list[str] = field(default_factory=list)
    members: set[int] = field(default_factory=set)
    """The indexes of its lines."""

    @property
    def abilities(self) -> set[str]:
        return {Stat(key).primary.value for key in self.keys}


@dataclass
class Block:
    start: int
    run: Run
    end: int = 0
    forms: list[tuple[str, Run]] = field(default_factory=list)


def is_ability(pair: Pair) -> bool:
    return pair.key in _PLACES


def _continues(run: Run, pair: Pair, between: list[Line]) -> bool:
    if pair.key in run.keys:
        return False
    distance = sum(bool(line.text) for line in between)
    if 0 <= _PLACES[pair.key] - _PLACES[run.keys[-1]] <= 1:
        return distance <= (_NEAR if pair.weak else _FAR)
    if pair.weak or distance > _NEAR or (_PLACES[pair.key] == 0 and between):
        return False
    return not any(heading_of(line.text) for line in between)


def _runs(lines: list[Line]) -> Iterator[Run]:
    run = None
    for index, line in enumerate(lines):
        pairs = list(filter(is_ability, line.pairs)) if line.pairs else []
        if not pairs:
            continue
        keys = [pair.key for pair in pairs]
        if len(set(keys)) < len(keys) and all(pair.found for pair in pairs):
            raise UnreadableError(
                f"Line {line.number} gives an ability twice, as if two stat blocks stood side by "
                "side. Put one under the other."
            )
        near = run is not None and index - run.last <= 2 * _FAR
        if not (run and near and _continues(run, pairs[0], lines[run.last + 1 : index])):
            if pairs[0].weak and _PLACES[keys[0]]:
                continue
            if run:
                yield run
            run = Run(index, index)
        run.last = index
        run.keys += keys
        run.members.add(index)
    if run:
        yield run


def _is_a_block(run: Run, lines: list[Line]) -> bool:
    if len(run.keys) < _FEWEST:
        return False
    read = any(pair.found or lines[at].doubt for at in run.members for pair in lines[at].pairs)
    return read and len(run.abilities) >= _FEWEST


def blocks_of(lines: list[Line]) -> Iterator[Block]:
    block, after, section = None, 0, ""
    for run in _runs(lines):
        if not _is_a_block(run, lines):
            continue
        gap = lines[after : run.first]
        if block is None:
            block = Block(0, run)
        else:
            headings = (heading_of(line.text) for line in reversed(gap))
            section = next((h[0] for h in headings if h and h[0] != STATS), section)
            start = after + header_start(gap)
            if name := _form_name(lines, block, run, gap, section, named=start < run.first):
                block.forms.append((name, run))
            else:
                block.end = start
                yield block
                block, section = Block(start, run), ""
        after = run.last + 1
    if block:
        block.end = len(lines)
        yield block


def _form_name(
    lines: list[Line], block: Block, run: Run, gap: list[Line], section: str, *, named: bool
) -> str:
    """Blank if these abilities are another character's, and not a second form of the last."""
    above = [line for line in gap[-3:] if line.text and (heading_of(line.text) or "_")[0] != STATS]
    if not above or section == "name":
        return ""
    lead, listed = above[-1], section in LISTS
    joined = bool(gap[-1].text)
    apart = len(gap) > 1 and not gap[gap.index(lead, max(len(gap) - 3, 0)) - 1].text
    title = could_be_name(lead)
    cue = _FORM.search(lead.text)
    is_form = (
        (title and cue and cue[0].lower() in ("form", "alter ego", "mode"))
        or (cue and not title and (lead.text.endswith(":") or (listed and not named)))
        or (listed and lines[run.first].indent > lines[block.run.first].indent + 1 and not apart)
        or (section == "powers" and not named and (joined or len(run.abilities) < 7))
        or (
            section == "powers"
            and not apart
            and lead.text.endswith(":")
            and _stands_alone(block, lines)
        )
    )
    if not is_form:
        return ""
    name = lead.text.split(":")[0].strip(" -*•")
    return name if 0 < len(name.split()) <= 5 and not heading_of(name) else "Second form"


def _stands_alone(block: Block, lines: list[Line]) -> bool:
    """False in a list of one-line blocks, where `Name:` is how each begins."""
    first = block.run.first
    return not (first and lines[first - 1].number == lines[first].number)
