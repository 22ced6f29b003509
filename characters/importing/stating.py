"""Which of the figures in an entry's text apply, now that it is known what the entry is."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from characters.importing.armor import guards, is_spared, stops_of
from characters.importing.figures import Figures, Stop
from characters.importing.fitting import Mechanics, is_blow, reaches
from characters.importing.harms import harms_at
from characters.importing.limits import only_against, range_set_by, without_exceptions
from characters.importing.naming import is_a_lash, is_opposite
from characters.importing.reading import Listed, Match, quoted
from rules.attack_forms import DamageClass
from rules.catalogs import Entry
from rules.mechanics import Affliction, Aim, Healing, Mechanic, Strike, Use, Ward, Warding
from rules.ranks import rank_of

_FROM_AFAR = re.compile(r"\b(?:throw|hurl|range|shoot|fire[sd]|launch)", re.IGNORECASE)
_THROWN = re.compile(r"\b(?:throw|hurl|flung|fling|shoot|fire[sd]|launch)", re.IGNORECASE)
_REACHES = re.compile(r"\breach|\bareas? (?:away|long)\b", re.IGNORECASE)
_MOVES = re.compile(r"\b(?:leap|jump|pounc|charg|run|mov|fl[yi]|knock|send)", re.IGNORECASE)


def wards_nothing(entry: Entry | None, note: str) -> bool:
    """An invulnerability or a resistance that does not say to what."""
    if entry is None or note.removesuffix(".").casefold() in entry.variants:
        return False
    wards = (m for m in entry.mechanics if isinstance(m, Ward) and m.does is Warding.RESIST)
    return any(not (ward.against or ward.tags) for ward in wards) and not any(
        word in ("to", "vs", "against") for word in note.lower().replace(".", " ").split()[:3]
    )


def stated(listed: Listed, entry: Entry | None, *, guess: bool) -> tuple[int | None, Figures]:
    """The rank, and those figures of the text that are about what this entry does."""
    usual = entry.mechanics if entry else ()
    figures = listed.figures if _attacks(listed, usual) else Figures(range=listed.figures.range)
    blows = list(filter(is_blow, usual))
    if figures.range and _strikes_from_afar(listed, blows):
        figures = replace(figures, reach=True)
    elif blows and not any(map(reaches, blows)) and not _FROM_AFAR.search(listed.note[:500]):
        # The areas that a clawed beast leaps do not make its claws a missile.
        figures = figures if figures.form else replace(figures, range=None)
    if guess and blows and not (figures.deals or figures.form):
        figures = _made_of(listed.name, figures, blows)
    number = listed.number
    # Gear that only heads a list of its parts has no rank to find.
    may_be_ranked = listed.catalog == "powers" or (usual and not listed.note.endswith(":"))
    if number is None and may_be_ranked and not blows:
        number = listed.hint
    return number, replace(figures, stops=_stops(listed, usual))


def _strikes_from_afar(listed: Listed, blows: list[Mechanic]) -> bool:
    figures, note = listed.figures, listed.note[:500]
    if figures.form or any(map(reaches, blows)) or _THROWN.search(note) or _MOVES.search(note):
        return False
    in_hand = figures.deals in (DamageClass.BLUNT, DamageClass.EDGED)
    if is_a_lash(listed.name):
        return in_hand or (figures.deals is None and not figures.hazards)
    return bool(_REACHES.search(note)) and (in_hand or (bool(blows) and figures.deals is None))


def _attacks(listed: Listed, usual: Mechanics) -> bool:
    figures = listed.figures
    if figures.form or any(map(is_blow, usual)):
        return True
    if not usual:
        typed = figures.deals and not listed.protects
        return bool(typed or figures.damage is not None) and not is_opposite(listed.name)
    if guards(usual):
        # On armor, `Rm blunt` is what it stops.
        return listed.dealt and figures.damage != listed.number
    hurts_otherwise = any(isinstance(mechanic, Affliction | Use) for mechanic in usual)
    return listed.dealt and bool(figures.deals or not hurts_otherwise)


def _made_of(name: str, figures: Figures, blows: list[Mechanic]) -> Figures:
    """`Stun Darts` and `Flame Sword` say in their names how they differ from the plain kind."""
    made_of = harms_at(name).stop()
    printed = any(isinstance(blow, Strike) and blow.deals for blow in blows)
    deals = made_of.against[0] if len(made_of.against) == 1 and not printed else None
    return replace(figures, deals=deals, hazards=figures.hazards or made_of.hazards)


def _stops(listed: Listed, usual: Mechanics) -> tuple[Stop, ...]:
    stops = stops_of(listed, usual)
    if listed.protects and not guards(usual) and (listed.catalog == "gear" or not usual):
        return stops or (Stop(),)
    if guards(usual):
        return () if any(map(is_blow, usual)) and not listed.protects else stops
    return stops if listed.against_energy is not None or stops != listed.text_stops else ()


def unapplied_limitations(listed: Listed, mechanics: Mechanics) -> Iterator[str]:
    """`mechanics` are the entry's, once fitted."""
    if listed.limit and guards(mechanics):
        return  # Its whole text is quoted in a warning already.
    for clause in listed.limitations:
        if not _is_applied(clause, listed, mechanics):
            yield f"has a limitation that was not applied: {quoted(clause)}."


def _is_applied(clause: str, listed: Listed, mechanics: Mechanics) -> bool:
    if (areas := range_set_by(clause)) is not None:
        aimed = (m for m in mechanics if getattr(m, "aim", Aim.FOE) is Aim.FOE)
        return any(getattr(mechanic, "range", None) == areas for mechanic in aimed)
    if not guards(mechanics):
        return False
    if (only := only_against(clause)).names:
        return stops_of(listed, mechanics) == (only.stop(),)
    return is_spared(listed, mechanics) and not without_exceptions(clause)[0].strip(" .")


def doubts_about(listed: Listed, match: Match, entry: Entry | None) -> Iterator[str]:
    usual, damage = entry.mechanics if entry else (), match.figures.damage
    if match.number is not None and listed.number is None:
        rank = rank_of(match.number).label
        yield f"has no rank of its own. The {rank} in its text was taken."
    if (
        listed.catalog == "powers"
        and match.number is not None
        and damage not in (None, match.number)
    ):
        yield f"will deal {damage}, as its text says, though its rank is {match.number}."
    if listed.dealt and damage is None and listed.figures.damage not in (None, match.number):
        yield f"says that it deals {listed.figures.damage}, which was not applied."
    if listed.catalog != "gear" or match.number is None:
        return
    if damage is None and any(isinstance(m, Strike) and m.material for m in usual):
        yield f"will deal {match.number}. The sheet may mean that as its material instead."
    if any(isinstance(mechanic, Healing) and mechanic.regenerates for mechanic in usual):
        yield "cannot regenerate as a piece of gear. Add it as a power."
