"""A form for each mechanic that changes what a body is, or what its power costs."""

from characters.custom.effect_fields import (
    ATTACK_FORMS,
    DAMAGE,
    HARMS,
    STATS,
    TAGS,
    EffectForm,
    count,
    one,
    rank,
    shift,
    some,
    tick,
    worded,
    words,
)
from rules import mechanics as kinds
from rules.mechanics import Flag, Restriction, Warding
from rules.power_terms import FLAGS
from rules.stats import ABILITIES, Stat

TRUTHS = worded(FLAGS)
_ABILITIES = [(stat.value, stat.capitalize()) for stat in ABILITIES]
_WARDINGS = {
    Warding.RESIST: "Resists it",
    Warding.ABSORB: "Absorbs it, and is healed",
    Warding.REFLECT: "Reflects it at a foe",
}
_RESTRICTIONS = {
    Restriction.CHARGES: "Only so many uses",
    Restriction.TOUCH: "Only by touch",
    Restriction.ALWAYS_ON: "Always on",
    Restriction.ITEM: "In an item that can be grabbed away",
    Restriction.HANDS: "Needs both hands free",
    Restriction.FULL_STRENGTH: "Cannot be held back",
    Restriction.UNRELIABLE: "Fails half the time",
    Restriction.LIVING_ONLY: "Does nothing to machines",
    Restriction.MACHINES_ONLY: "Works only on machines",
    Restriction.SHOTS: "Needs reloading",
}


class WardForm(EffectForm):
    blank, main = kinds.Ward(), 3
    title, example = "Resist, absorb or reflect", "Against whatever you name."
    tags = some("Against", HARMS)
    against = some("Against these kinds of damage", DAMAGE)
    does = one("What it does", worded(_WARDINGS))
    amount = rank("How much")


class ImmunityForm(EffectForm):
    blank, main = kinds.Immunity(), 3
    title, example = "Immunity", "Some things do nothing at all."
    tags = some("Immune to", HARMS)
    against = some("Immune to these kinds of damage", DAMAGE)
    holds = tick("Cannot be held")
    unless = some("Except where it is", HARMS)


class FrailtyForm(EffectForm):
    blank = kinds.Frailty()
    title, example = "A weak point", "Takes more damage from something."
    tags = some("Hurt more by", HARMS)
    against = some("Hurt more by these kinds of damage", DAMAGE)
    columns = shift("Columns of extra damage")


class HasForm(EffectForm):
    blank = kinds.Has(Flag.SEES_IN_THE_DARK)
    title, example = "Something that is so", "Held, afraid, controlled, unseen, sees in the dark."
    flag = one("Whoever has it", TRUTHS)


class ExposureForm(EffectForm):
    blank, main = kinds.Exposure(-2), 1
    title, example = "Hard or easy to hit", "A blur, a tiny size, a giant’s."
    columns = shift("Columns on attacks against them", required=True)
    both_ways = tick("On their own attacks too")
    when = some("Only when the attack is", TAGS)
    unless = some("Not from an attacker who", TRUTHS)


class RerankForm(EffectForm):
    blank, main = kinds.Rerank(), 2
    title, example = "A changed ability", "Stronger, or weaker."
    on = some("Which abilities? With none, the user picks each time", _ABILITIES)
    lowers = tick("It falls to the rank, and does not rise")
    number = rank("The rank")
    columns = shift("At least this many columns up, or if negative, this many down")
    moves_health = tick("Health changes to match")
    feeds = some("The points lost go to", _ABILITIES)


class ReachForm(EffectForm):
    blank = kinds.Reach(1)
    title, example = "Long reach", "Punches and grapples from afar."
    areas = count("Areas", least=1)
    areas.required = True


class LuckForm(EffectForm):
    blank = kinds.Luck()
    title, example = "Luck", "The two dice are read the better way round, or the worse."
    good = tick("The higher die is the tens. Otherwise the lower is")
    on_attackers = tick("It falls on attackers’ rolls")
    every = count("On one roll in", least=1)


class BasisForm(EffectForm):
    blank = kinds.Basis(Stat.PSYCHE)
    title, example = "Rank of an ability", "A spell as strong as its caster’s Psyche."
    stat = one("The power works at the rank of", STATS)


class LimitForm(EffectForm):
    blank = kinds.Limit(Restriction.CHARGES, 3)
    title, example = "A limit", "Charges, touch only, always on, an item."
    rule = one("What holds it back", worded(_RESTRICTIONS))
    uses = count("How many uses")
    days = count("Days until they come back", "With 0, they never do.")


class AmmunitionForm(EffectForm):
    blank, main = kinds.Ammunition("special"), 3
    title, example = "Ammunition", "Another kind of round for each gun."
    name = words("Name of the round", required=True)
    deals = one("Kind of damage", DAMAGE, "As the gun")
    piercing = tick("Pierces armor")
    damage = rank("Damage", "Blank is the gun’s.")
    form = one("Results as", ATTACK_FORMS, "As the gun")
    tags = some("It counts as", HARMS)
