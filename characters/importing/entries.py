"""Reads all that an entry's text states: its rank, damage, range and what it protects against."""

import re

from msgspec.structs import replace

from characters.importing.distances import areas_in, is_by_touch
from characters.importing.figures import ENERGY, Figures, Stop
from characters.importing.harms import HARM_BY_WORD, Harms, harms_at, is_only_harms
from characters.importing.limits import ONLY, limitations_in, range_set_by, without_exceptions
from characters.importing.mentions import OVERCOMES, Mention, Role, mentions_in, slashed_at
from characters.importing.naming import qualified, ward_in, without_marks
from characters.importing.reading import Listed, Reading, quoted
from characters.importing.values import Value
from rules.attack_forms import PHYSICAL_DAMAGE, AttackForm, DamageClass
from rules.catalogs import POWERS
from rules.rank_tables import POWER_RANGE
from rules.ranks import rank_of

_SEARCHED_LENGTH = 1500
_I = re.IGNORECASE
_IN_ORDER = (
    PHYSICAL_DAMAGE,
    ENERGY,
    (DamageClass.SORCEROUS,),
    (DamageClass.KARMIC,),
    (DamageClass.DEIONIC,),
)
"""What each of several ranks between slashes stops."""
_OF_THE_RANK = (Role.RANK, Role.DAMAGE, Role.PROTECTION, Role.HARMS)
_STUNTS = re.compile(r"\b(?:power )?stunts?\b", _I)
_THROWN = re.compile(r"\b(?:(?:edged?|blunt) throw(?:n|ing)|throw(?:n|ing) (?:edged?|blunt))\b", _I)
_AFTER_AN_ATTACK = (" at ", " to ", " up ", " out ", " thro", " with", " in ")
_THROWS = {DamageClass.EDGED: AttackForm.EDGED_THROW, DamageClass.BLUNT: AttackForm.BLUNT_THROW}
_PIERCING = re.compile(r"\barmou?r[ -]piercing\b", _I)
_TYPED = re.compile(r"\b([a-z]{3,12}) (?:damage|attacks?|column)\b", _I)
_AGAINST = re.compile(r"\b(?:vs|versus|against|only)\b", _I)
_GUARDS = re.compile(
    rf"\b(?:vs\.?|versus|against|{ONLY}|(?:protect(?:s|ion)|resist(?:s|an[ct]e?)|immun(?:e|ity)"
    r"|invulnerab(?:le|ility)|absorbs?|reflects?|stops)(?: (?:him|her|it|them))?)(?= )",
    _I,
)
_CONDITION = re.compile(
    r"[ ,(]{0,3}(?:when|while|if|unless|except|but|by day|at night|too|as well)\b", _I
)
_ONLY_SOMETIMES = re.compile(r"(?:In [a-z]|When|While|If|Against|Under|Once|At night)")
_EXCEPTION = re.compile(
    r"(?:\b(?:except|not|no|none|but|unless|useless|ineffective|half|less|weaker|double|also|even)"
    r"|\d ?cs|-\d{1,3})\b[^.;]{0,25}$",
    _I,
)
_SHIFTED_DAMAGE = re.compile(r"[+-]\d ?cs(?: [a-z]{2,8}){0,2} damage|strength ?\+ ?\d ?cs", _I)
_PAST_ARMOR = re.compile(rf"{OVERCOMES}(?: [\w'()]{{1,12}}){{0,5}}? armou?r\b", _I)
_TIMES = re.compile(r"\d{1,2} ?[x\u00d7] (?=[A-Z])")
_REDUCED = re.compile(
    r"(?:^|(?<=[.;] ))(?:(?:it )?reduces (?P<object>[a-z ,/&]{3,80}?)"
    r"|(?P<subject>[a-z ,/&]{3,80}?) (?:is|are) reduced) by (?P<amount>\d{1,4})(?: points)?"
    r"(?=$|[.;])",
    _I,
)


def read_entry(
    reading: Reading, catalog: str, name: str, text: str = "", number: int | None = None
) -> list[Listed]:
    """A power or a piece of gear. `number` is a rank that the source gives apart from the text."""
    listed = Listed(catalog, without_marks(name), number, note=text)
    if times := _TIMES.match(text):
        listed.doubts.append(f"says {quoted(times[0])}, but makes one attack at a time.")
        listed.note = text = text[times.end() :]
    searched = text[:_SEARCHED_LENGTH]
    listed.limitations = limitations_in(searched)
    if stunts := _STUNTS.search(searched):
        searched = searched[: stunts.start()]
    searched, listed.spared = without_exceptions(searched)
    if "educe" in searched:
        searched = _REDUCED.sub(_as_protection, searched)
    mentions = mentions_in(searched) if searched else []
    if number is None:
        _take_rank(listed, searched, mentions)
    if searched:
        listed.figures = _attack(listed, searched, mentions)
    for limited in map(range_set_by, listed.limitations):
        if limited is not None:
            listed.figures = replace(listed.figures, range=limited)
    _take_stops(listed, searched, mentions)
    if times:
        listed.note = f"{listed.note} ({times[0].strip()})".strip()
    return _each_hazard(listed)


def _as_protection(match: re.Match[str]) -> str:
    """`Energy attacks are reduced by 25` in the words that armor is usually given in."""
    harms = match["object"] or match["subject"]
    return f"{match['amount']} protection against {harms}" if is_only_harms(harms) else match[0]


def _label(value: Value) -> str:
    return (rank_of(abs(value.stated)) if value.rank is None else value.rank).label


def _take_rank(listed: Listed, text: str, mentions: list[Mention]) -> None:
    ranks = [mention for mention in mentions if mention.role in _OF_THE_RANK]
    if not ranks:
        listed.hint = next((mention.score for mention in mentions), None)
        return
    first = next((mention for mention in ranks[:2] if mention.certain), ranks[0])
    if first.role in (Role.PROTECTION, Role.HARMS):
        # Armor goes by what it stops of a blow, even where its weaker side is listed first.
        physical = (m for m in ranks if "physical" in m.harms.names)
        first = max(first, next(physical, first), key=lambda mention: mention.score or 0)
    found = first.found
    rivals = [m for m in ranks if m is first or not (m.harms.names or m.role is Role.DAMAGE)]
    labels = dict.fromkeys(
        _label(m.found.value) for m in rivals if not m.found.second or m is first
    )
    if len(labels) > 1 and _CONDITION.match(text, found.end):
        listed.doubts.append(f"has several ranks in its text: {', '.join(labels)}.")
        return
    if found.value.disputed:
        listed.doubts.append("has a rank and a number that disagree. Neither was taken.")
        return
    listed.number = first.score
    if found.doubt:
        listed.doubts.append(f"is {quoted(text[first.start : found.end])}: {found.doubt}.")
    if found.conditional and listed.catalog == "powers":
        listed.given["conditional"] = found.conditional.value
    alone = first.start == 0 and not text[found.end : found.end + 2].strip().isalpha()
    if alone and first.role is Role.RANK and not found.second:
        listed.note = listed.note[found.end :].lstrip(" .,;:-")
    elif len(labels) > 1:
        listed.doubts.append(f"has several ranks in its text: {', '.join(labels)}. {_taken(first)}")
    elif not first.certain and first.role is Role.RANK:
        listed.doubts.append(f"has its rank only in a sentence. {_taken(first)}")


def _taken(mention: Mention) -> str:
    return f"{_label(mention.found.value)} was taken."


def _attack(listed: Listed, text: str, mentions: list[Mention]) -> Figures:
    material = next((m.score for m in mentions if m.role is Role.MATERIAL), None)
    touch = is_by_touch(text) or listed.name.lower().endswith(" touch")
    figures = Figures(range=0 if touch else _range(text, mentions), material=material)
    for unapplied in filter(None, (_SHIFTED_DAMAGE.search(text), _PAST_ARMOR.search(text))):
        listed.doubts.append(f"says {quoted(unapplied[0])}, which was not applied.")
    blows = [m for m in mentions if m.role is Role.DAMAGE]
    blows = [m for m in blows if m is mentions[0] or not _is_a_special_case(text, m)]
    blows = blows or [m for m in mentions[:2] if m.role is Role.HARMS and _is_terse(text, m)]
    if len({blow.score for blow in blows if blow.role is Role.DAMAGE}) > 1:
        listed.doubts.append(f"has several amounts of damage. {blows[0].score} was taken.")
    harms = blows[0].harms if blows else Harms((), 0)
    if not harms.names and (typed := _typed(text)):
        harms = Harms((typed,), 0)
    made_of = harms.stop()
    deals = made_of.against[0] if len(made_of.against) == 1 else None
    # A bare `Rm energy` could as well be what it senses or drains.
    plain = deals in PHYSICAL_DAMAGE or (deals is not None and figures.range is not None)
    listed.dealt = any(
        b.dealt or (plain and (b.role is Role.DAMAGE or b.start == 0)) for b in blows
    )
    return replace(
        figures,
        damage=blows[0].score if blows else None,
        deals=deals,
        form=_THROWS.get(deals) if deals and _THROWN.search(text) else None,
        hazards=made_of.hazards,
        piercing=bool(_PIERCING.search(text) or _PIERCING.search(listed.name)),
    )


def _is_a_special_case(text: str, mention: Mention) -> bool:
    """`Rm. In water it does Am damage.`"""
    sentence = text[max(mention.start - 80, 0) : mention.start].rpartition(". ")[2]
    return bool(_ONLY_SOMETIMES.match(sentence) or _CONDITION.match(text, mention.end))


def _is_terse(text: str, mention: Mention) -> bool:
    """`Rm Edge` states an attack. `Rm energy sense` and `absorbs Rm energy` do not."""
    opens = not text[max(mention.start - 2, 0) : mention.start].strip().isalpha()
    rest = text[mention.end : mention.end + 8].lower()
    return opens and (not rest[:2].strip().isalpha() or rest.startswith(_AFTER_AN_ATTACK))


def _typed(text: str) -> str:
    """`Rm, edged damage`: the class stands apart from the amount."""
    match = _TYPED.search(text, 0, 200)
    if match is None or _GUARDS.search(text, 0, match.start()):
        return ""
    return HARM_BY_WORD.get(match[1].lower(), "")


def _range(text: str, mentions: list[Mention]) -> int | None:
    if (areas := areas_in(text)) is not None:
        return areas
    ranks = (m.found.value.rank for m in mentions if m.role is Role.RANGE)
    return next((POWER_RANGE.get(rank) for rank in ranks if rank is not None), None)


def _take_stops(listed: Listed, text: str, mentions: list[Mention]) -> None:
    """`limit` is left with any words that narrow it, and could not be followed."""
    guards = [m for m in mentions if m.role in _OF_THE_RANK and m.score is not None]
    named = [m for m in guards if m.harms.names and m.role is not Role.DAMAGE]
    listed.protects = any(m.role is Role.PROTECTION for m in guards[:2])
    if slashed := next((m for m in guards if m.found.second), None):
        stops = _in_order(listed, text, slashed)
    elif named:
        stops = tuple(m.harms.stop(m.score) for m in named)
        if guards[0] not in named and guards[0].role is not Role.DAMAGE:
            stops = (Stop(guards[0].score), *stops)
        if unfollowed := next((m for m in named if _CONDITION.match(text, m.end)), None):
            only_it = unfollowed is guards[0] and " but" not in text[unfollowed.end :][:6]
            stops, listed.limit = ((), text) if only_it else (stops, "")
    else:
        stops = _named_apart(listed, text)
    ward, harms = ward_in(listed.name)
    rest = qualified(listed.name)[1]
    if ward and harms.names and listed.name[harms.end :].strip(" .)"):
        listed.doubts.append(f"does nothing about {quoted(listed.name[harms.end :].strip(' ,'))}.")
    if (harms := harms if harms.names else harms_at(rest)).names:
        others = (m for m in named if not set(m.harms.names) <= set(harms.names))
        stops = (harms.stop(), *(m.harms.stop(m.score) for m in others))
        listed.limit, listed.loose = "", False
    elif _AGAINST.search(rest):
        listed.limit = rest
    listed.figures, listed.text_stops = replace(listed.figures, stops=stops), stops
    # `Rm vs. physical` is armor by any name, and so is `Rm physical, Gd energy`.
    listed.protects = listed.protects or (len(named) > 1 and "physical" in named[0].harms.names)


def _is_hedged(text: str, start: int, end: int) -> bool:
    after = _CONDITION.match(text, end)
    return bool(after or _EXCEPTION.search(text[max(start - 40, 0) : start]))


def _in_order(listed: Listed, text: str, slashed: Mention) -> tuple[Stop, ...]:
    assert slashed.found.second is not None
    values = slashed_at(text, slashed.start)[0]
    if len(values) < 3:
        values = [slashed.found.value, slashed.found.second]
    listed.slashed = [value.score for value in values[: len(_IN_ORDER)] if value.score is not None]
    if len(listed.slashed) < len(values):
        listed.slashed, listed.limit = [], text[slashed.start :]
    both = zip(listed.slashed, _IN_ORDER, strict=False)
    return tuple(Stop(amount, against) for amount, against in both if amount)


def _named_apart(listed: Listed, text: str) -> tuple[Stop, ...]:
    """`Rm. Her hide guards against fire`, or no more than `Fire and cold, Rm`."""
    opening = harms_at(listed.note[:200])
    if opening.names and not re.match(" [a-z]", listed.note[opening.end : opening.end + 2]):
        listed.loose = "physical" not in opening.names and "only" not in listed.note[: opening.end]
        return (opening.stop(),)
    for match in _GUARDS.finditer(text, 0, 300):
        harms = harms_at(text, match.end())
        if harms.names and not _is_hedged(text, match.start(), harms.end):
            listed.loose = "physical" not in harms.names and " only" not in text[: harms.end + 5]
            return (harms.stop(),)
        if _AGAINST.match(match[0]):
            listed.limit = text
            break
    return ()


def _each_hazard(listed: Listed) -> list[Listed]:
    """The catalog has Resistance to Fire and Cold as two powers."""
    ward, harms = ward_in(listed.name)
    if len(harms.names) < 2 or listed.catalog != "powers" or listed.doubts:
        return [listed]
    if POWERS.find(listed.name) or len(listed.figures.stops) > 1:
        return [listed]
    entries = [_guard_against(ward, harm) for harm in harms.names]
    if not all(entries):
        return [listed]
    figures = replace(listed.figures, stops=())
    return [replace(listed, name=entry, figures=figures) for entry in entries]


def _guard_against(ward: str, harm: str) -> str:
    found = (POWERS.find(f"{ward} to {harm}{ending}") for ending in ("", "s", " attacks"))
    return next((entry.name for entry in found if entry), "")
