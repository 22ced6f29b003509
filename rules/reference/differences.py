"""The editions side by side."""

from functools import lru_cache

import msgspec

from rules.build import Conditional
from rules.descriptions import score_text
from rules.editions import EDITIONS, HOUSE_RULES, Edition
from rules.phrasing import ONE_SOURCE, phrased, sourced
from rules.rank_tables import weight_text
from rules.ranks import RANK_BY_LABEL
from rules.reference.guide import edition_words
from rules.reference.tables import Table, tables
from rules.stats import Stat
from rules.wording import listed

# By topic: a rule's name, the fields of `Edition` that it states, and its words, which are
# phrased and filled in as the guide's are. They come out blank where the rule has no place.
_TRAITS = {
    "The sheet": (
        ("Halves of the abilities", "halves", "[if halves: Yes|None]"),
        ("Halves of Strength", "half_names", "[if halves: {strength_halves}]"),
        ("Quirks", "quirks", "[if quirks: Yes|None]"),
        ("Negative health", "negative_health", "[if negative_health: Yes|None]"),
        (
            "Mental health",
            "mental_health",
            "[if mental_health: Yes|None. Karmic damage comes off Health]",
        ),
        (
            "A rolled hero’s numbers",
            "lowest_numbers",
            "[if lowest_numbers: The lowest of each rank|Standard, unless the Judge chooses]",
        ),
    ),
    "Rolls": (
        ("A roll is called", "roll_name", "{roll}"),
        ("Shift A, B and C", "lettered_shifts", "[if lettered_shifts: Yes|No]"),
        ("Bands of ranks", "bands", "[if bands: {bands}|Unnamed]"),
        ("Automatic", "automatic_gap", "{automatic} or more ranks below"),
        ("Stunt attempts", "stunt_attempts", "{stunts}"),
        (
            "No talent; a similar one",
            "unskilled_shift similar_skill_shift",
            "[if unskilled_shift: {unskilled} CS; {similar} CS|No penalty]",
        ),
        ("An impossible roll, if allowed", "override_karma_rates", "Red. {long_shots}"),
        (
            "An automatic roll, if called for",
            "override_moves_die",
            "Green[if override_moves_die: , with the difference added to the die| (ruling)]",
        ),
        ("Months of a loan", "loan_months", "{loan_months}"),
        ("Hostile NPCs", "may_ask_hostiles", "{hostiles}"),
    ),
    "Lifting and moving": (
        ("Lifting uses", "lifts_with", "{lifts_with}"),
        ("The heaviest weights", "tons_lifted", "{heaviest}"),
        ("Running uses", "runs_with", "{runs_with}"),
        ("Running, in areas a turn", "running", "{running}"),
        ("Walking", "walking", "{walking} a minute"),
        (
            "Leaping without a power",
            "leaps_unaided",
            "[if leaps_unaided: The Strength number in feet|No rule]",
        ),
    ),
    "Fights": (
        (
            "Initiative",
            "initiative_by_sides initiative_steps",
            "[if initiative_by_sides: Always by side|Singly, by side or all at once], "
            "[if initiative_steps: with up to {best_initiative} for the Intuition number"
            "|with a modifier for the Intuition rank]",
        ),
        (
            "Extra attacks",
            "most_attacks extra_attack_shift failed_extra_attack_shift extra_attack_forms",
            "Up to {most_attacks}[if extra_attack_forms:  ({repeatable} only)], "
            "[if extra_attack_shift: each at {extra_shift} CS|with no penalty]. "
            "Failure leaves one[if failed_extra_attack_shift: , at {failed_shift} CS]",
        ),
        (
            "Dodging",
            "dodge_lasts_a_turn dodged_with",
            "[if dodge_lasts_a_turn: One roll a turn, chosen beforehand, against {dodged}. It costs"
            " {dodging} CS and half one’s speed|A roll against each attack, melee and wrestling"
            " too, with no action given up]",
        ),
        ("Evading", "evades_one_foe", "[if evades_one_foe: One adjacent foe|Every melee attack]"),
        (
            "A charge is rolled on",
            "rolled_on most_charge_columns",
            "{charges_with}[if most_charge_columns: , +1 CS an area up to +{charge_columns}]",
        ),
        (
            "A charge’s damage",
            "charge_bonus_stops",
            "+2 an area, [if charge_bonus_stops: up to 20|with no limit]",
        ),
        (
            "Escaping a hold",
            "escape_weighs_strength",
            "Strength, [if escape_weighs_strength: shifted by the ranks between the two"
            "|with no shift]",
        ),
        (
            "Damage in a full hold",
            "full_hold_is_resisted",
            "Strength, [if full_hold_is_resisted: rolled for and resisted|with no roll to resist]",
        ),
        (
            "A grand slam goes",
            "grand_slam_by",
            "[if grand_slam_by=damage: An area for every 10 damage"
            "|As far as the attacker’s Strength moves on table 7]",
        ),
    ),
    "Wounds": (
        (
            "A kill check",
            "may_kill_by_intensity",
            "On the kill column[if may_kill_by_intensity: , or against the damage| only]",
        ),
        (
            "Waking from 0 Health",
            "waking_takes_a_roll",
            "After 1d10 turns[if waking_takes_a_roll: , on a green Endurance roll; else 1d10 more]",
        ),
        ("A lowered Endurance rank", "lowered_endurance", "Has its {lowered} number"),
        (
            "Healing",
            "heals_by_the_hour",
            "[if heals_by_the_hour: The Endurance number an hour"
            "|By Endurance rank: 2 points an hour at Good]",
        ),
        (
            "Recovery",
            "recovery_turns",
            "[if recovery_turns: Once a day, the Endurance number {recovery} turns after the last"
            " damage|No recovery after a fight]",
        ),
    ),
    "Rank conditionals": (
        (
            "Hyperexhaustive and hyperkinetic ranks",
            "rank_conditionals",
            "[if rank_conditionals: If the Judge allows them|None]",
        ),
        ("Hyperexhaustive is written", "hyperexhaustive_prefix", "[if rank_conditionals: {hypex}]"),
        (
            "Hyperexhaustive uses roll on",
            "hyperexhaustive_columns",
            "[if rank_conditionals: {exhausted}]",
        ),
        ("Burning a power out", "burnout_risks_endurance", "[if rank_conditionals: {burnout}]"),
        ("A hyperkinetic surge starts at", "hyperkinetic_start", "[if rank_conditionals: {surge}]"),
        ("A surge ends", "hyperkinetic_aftermath", "[if rank_conditionals: {aftermath}]"),
        (
            "Controlling a surge",
            "hyperkinetic_control_penalty",
            "[if rank_conditionals: {control}]",
        ),
    ),
}
_DISPUTED_WEIGHTS = sorted({RANK_BY_LABEL[r] for e in EDITIONS.values() for r in e.tons_lifted})


class Stance(msgspec.Struct, frozen=True):
    """What one edition says of one rule."""

    topic: str
    rule: str
    fields: tuple[str, ...]
    text: str
    marks: tuple[str, ...]


def _words(edition: Edition) -> dict[str, str]:
    aftermath = "1d10 turns after its stimulus; then −2 CS for as long as it ran, with no restart"
    weights = (f"{rank.label}: {weight_text(rank, edition)}" for rank in _DISPUTED_WEIGHTS)
    return edition_words(edition) | {
        "strength_halves": f"{edition.word(Stat.UPPER)}, {edition.word(Stat.LOWER)}",
        "bands": ", ".join(edition.bands),
        "lifts_with": edition.short_name(edition.lifts_with),
        "runs_with": "Strength’s running half"
        if edition.rolled(edition.runs_with).is_half
        else edition.full_name(edition.runs_with),
        "heaviest": "; ".join(weights),
        "running": "; ".join(": ".join(row) for row in tables(edition)["running"].rows),
        "hypex": score_text(20, Conditional.HYPEREXHAUSTIVE, edition),
        "burnout": "Also a red Endurance roll, or a rank is lost for good"
        if edition.burnout_risks_endurance
        else "Costs only the power",
        "aftermath": aftermath if edition.hyperkinetic_aftermath else "With its stimulus",
        "control": "−1 CS for each rank above Psyche (will)"
        if edition.hyperkinetic_control_penalty
        else "No penalty",
    }


@lru_cache(maxsize=16)
def stances(edition: Edition) -> tuple[Stance, ...]:
    words, found = _words(edition), []
    for topic, traits in _TRAITS.items():
        for rule, names, pattern in traits:
            text, fields = phrased(pattern, edition).format_map(words), tuple(names.split())
            _, marks = sourced("", edition, *fields)
            found.append(Stance(topic, rule, fields, text[:1].upper() + text[1:], marks))
    return tuple(found)


def differences_between(old: Edition, new: Edition) -> list[tuple[Stance, Stance]]:
    """The details of something that only one of them has are left out."""
    pairs = zip(stances(old), stances(new), strict=True)
    return [(was, now) for was, now in pairs if was.text and now.text and was.text != now.text]


def house_rule_text(rule: str, edition: Edition) -> str:
    """How the edition plays one of `HOUSE_RULES`, in a line."""
    said = (s.text for s in stances(edition) if s.fields[0] in HOUSE_RULES[rule])
    return f"{'. '.join(said)}."


class Camp(msgspec.Struct, frozen=True):
    """The editions that agree on a rule."""

    editions: list[Edition]
    stance: Stance

    @property
    def names(self) -> str:
        return listed([edition.name for edition in self.editions])

    @property
    def keys(self) -> list[str]:
        return [edition.key for edition in self.editions]


def _camps(row: tuple[Stance, ...]) -> list[Camp]:
    camps: dict[Stance, Camp] = {}
    for edition, stance in zip(EDITIONS.values(), row, strict=True):
        if stance.text:
            camps.setdefault(stance, Camp([], stance)).editions.append(edition)
    return list(camps.values())


def _cell(stance: Stance) -> str:
    return f"{stance.text} ({ONE_SOURCE})" if ONE_SOURCE in stance.marks else stance.text or "—"


_ROWS = list(zip(*map(stances, EDITIONS.values()), strict=True))

CAMPS = {
    topic: {row[0].rule: _camps(row) for row in _ROWS if row[0].topic == topic} for topic in _TRAITS
}
"""By topic and rule."""

DIFFERENCES = Table(
    "editions",
    None,
    "Differences between editions",
    ("Rule", *(edition.name for edition in EDITIONS.values())),
    tuple((row[0].rule, *map(_cell, row)) for row in _ROWS),
    "book and classic",
)
