"""A form in plain words for each mechanic that stands alone."""

from typing import Any

from django import forms

from characters.custom.effect_fields import (
    ATTACK_FORMS,
    DAMAGE,
    HARMS,
    SPREADS,
    STATS,
    TAGS,
    EffectForm,
    count,
    named,
    one,
    rank,
    shift,
    some,
    tick,
    worded,
    words,
)
from rules import mechanics as kinds
from rules.attack_forms import AttackForm
from rules.editions import Edition
from rules.mechanics import Layer, Mode, Outcome, Tag, Total
from rules.ranks import MAX_SCORE
from rules.stats import Stat

_LAYERS = {
    Layer.ARMOR: "Armor",
    Layer.FIELD: "Force field",
    Layer.RESISTANCE: "Resistance",
    Layer.BARRIER: "Barrier, which a harder hit breaks",
}
_SPECIALTY = "Only with the talent’s specialty"


class StrikeForm(EffectForm):
    blank, main = kinds.Strike(AttackForm.BLUNT), 2
    title, example = "An attack", "A blast, claws, a gun."
    form = one("Kind of attack", ATTACK_FORMS)
    spread = one("It hits", SPREADS)
    damage = rank("Damage", "Blank uses the power’s rank, or Strength for gear.")
    columns = shift("Columns up or down from that")
    range = count("Range in areas", "Blank follows the power’s rank or the thrower’s Strength.")
    deals = one("Kind of damage", DAMAGE, "The usual for this attack")
    aimed_with = one("Aimed with", STATS, "The usual ability")
    material = rank("Material strength", "Only for a weapon that is swung or thrown.")
    piercing = tick("Pierces armor")
    as_strength = tick("A grapple or grab at range, with the rank as Strength")
    name = words("Its own name", "Blank goes by the power’s.")
    stunt = tick("It is a stunt, and must be learned")
    tags = some("It counts as", TAGS)


class ProtectionForm(EffectForm):
    blank, main = kinds.Protection(Layer.ARMOR), 2
    title, example = "Protection", "Armor, a force field, a barrier."
    layer = one("Kind", worded(_LAYERS))
    amount = rank("Damage stopped")
    most = rank("Never more than", "The strength of what it is made of.")
    element = one("Only against", HARMS, "Anything")
    against = some("Only these kinds of damage", DAMAGE)


class BonusForm(EffectForm):
    blank, main = kinds.Bonus(1), 2
    title, example = "A column shift", "Better or worse at certain rolls."
    columns = shift("Columns", required=True)
    note = words("When", "Such as “to pick locks”.")
    on = some("Only for these abilities", STATS)
    when = some("Applied in a fight when all of these hold", TAGS)
    specialty_only = tick(_SPECIALTY)


class MovementForm(EffectForm):
    blank, main = kinds.Movement(Mode.FLY), 2
    title, example = "A way to move", "Flying, swinging, digging."
    mode = one("How", named(Mode))
    number = rank("Speed, as a rank")
    columns = shift("Columns up or down from that")


class AfflictionForm(EffectForm):
    blank, main = kinds.Affliction(Stat.RESISTANCE, Outcome.STUN), 3
    title, example = "A stun or harm to resist", "A nerve pinch, a psychic bolt."
    resisted_by = one("The target resists with", STATS)
    outcome = one("A failed roll brings", named(Outcome))
    intensity = rank("Intensity")
    condition = words("Name of the condition")
    columns = shift("The condition’s column shift")
    turns = count("Turns it lasts", "Blank is 1d10, and 0 is until it is removed.")
    deals = one("Kind of damage", DAMAGE, "The usual (metabolic)")
    form = one("Attack roll needed first", ATTACK_FORMS, "None")
    range = count("Range in areas", "0 is touch. Blank follows the power’s rank.")
    tags = some("It counts as", TAGS)


class InitiativeForm(EffectForm):
    blank, main = kinds.InitiativeBonus(1), 1
    title, example = "Initiative", "Quicker or slower off the mark."
    amount = shift("Added to initiative", required=True)
    when = some("Only when the usual attack is", TAGS)
    specialty_only = tick(_SPECIALTY)


class AdjustmentForm(EffectForm):
    blank = kinds.Adjustment(Total.HEALTH)
    title, example = "Health or Karma", "More or less of a total."
    total = one("Which", named(Total))
    amount = count("Points added", least=-MAX_SCORE)
    percent = forms.IntegerField(
        label="Percent added", min_value=-100, max_value=1000, required=False
    )
    columns = shift("Columns, for negative or mental health")

    def __init__(
        self, data: Any, *, edition: Edition, mechanic: Any = None, prefix: str | None = None
    ) -> None:
        super().__init__(data, edition=edition, mechanic=mechanic, prefix=prefix)
        if not (edition.negative_health or edition.mental_health):
            del self.fields["columns"]


class StandInForm(EffectForm):
    blank, main = kinds.StandIn(), 2
    title, example = "A stand-in", "Rolled in place of an ability."
    on = some("In place of", STATS)
    number = rank("Rank rolled")
    at_least = shift("At least this many columns above the ability")
    when = some("Only when all of these hold", TAGS)


class TargetShiftForm(EffectForm):
    blank, main = kinds.TargetShift(-1), 2
    title, example = "Harder hits", "Shifts the target’s checks."
    columns = shift("Columns on the target’s check", required=True)
    checks = some(
        "Which checks", named((Tag.SLAM_CHECK, Tag.STUN_CHECK, Tag.KILL_CHECK)), required=True
    )
    when = some("Only when the attack is", TAGS)


class HealingForm(EffectForm):
    blank = kinds.Healing(regenerates=True)
    title, example = "Fast healing", "Mends faster, or regenerates."
    regenerates = tick("Regains the power’s rank in Health every ten turns")
    slowly = tick("That takes ten minutes instead")
    columns = shift("Heals as if Endurance were this many columns higher")


class FirstAidForm(EffectForm):
    blank = kinds.FirstAid()
    title, example = "First aid", "Does more for the dying."
    ranks = count("Ranks of Endurance given back")
    turns = count("Turns past Shift 0", "How late someone can still be saved.")


class FollowUpForm(EffectForm):
    blank, main = kinds.FollowUp(), 0
    title, example = "One more attack", "A second weapon, a tail."
    when = some("Only after an attack that is", TAGS)
    specialty_only = tick(_SPECIALTY)


class StudyForm(EffectForm):
    blank, main = kinds.Study(), 1
    title, example = "Finding weak spots", "Slams and stuns through armor."
    turns = count("Turns spent watching the foe first")
    when = some("Only when the attack is", TAGS)
