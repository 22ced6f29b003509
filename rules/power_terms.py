"""The fixed phrases that `rules.power_words` makes its sentences from."""

from rules import mechanics as kinds
from rules.mechanics import Flag, Moment, Restriction, Spread, Tag

FLAGS = {
    Flag.HELPLESS: "Can neither act nor defend",
    Flag.CANNOT_ACT: "Can only move and defend",
    Flag.CANNOT_MOVE: "Cannot move",
    Flag.CANNOT_STRIKE: "Makes no physical or energy attack",
    Flag.HELD: "Held fast",
    Flag.POWERLESS: "Has no powers",
    Flag.CONTROLLED: "Fights for the user",
    Flag.CONJURED: "Serves the user, and vanishes on dropping",
    Flag.AFRAID: "Will not attack, and may flee",
    Flag.ENRAGED: "Attacks whoever is nearest",
    Flag.CHARMED: "Will not attack the user",
    Flag.UNSEEN: "Blindsides each foe once",
    Flag.NEEDS_NO_SIGHT: "Needs no sight to find a foe",
    Flag.SEES_IN_THE_DARK: "Sees in the dark",
    Flag.NEVER_BLINDSIDED: "Cannot be blindsided",
    Flag.NEVER_DROWNS: "Never drowns",
    Flag.CANNOT_DIE: "Cannot die, but loses all Karma instead",
    Flag.MACHINE: "Is a machine",
    Flag.CHANGES_FORM: "Changes to an alternate form",
}
HAZARD_WORDS = {tag: tag.value for tag in kinds.HAZARDS} | {
    Tag.MENTAL: "mental powers",
    Tag.EMOTION: "emotional powers",
    Tag.TOXIN: "toxins",
    Tag.SENSORY: "attacks on the senses",
    Tag.CORROSIVE: "corrosives",
}
SPREADS = {
    Spread.ONE: "",
    Spread.BURST: "up to three together",
    Spread.AREA: "everyone in an area",
    Spread.AROUND: "everyone else in range",
    Spread.CHOSEN: "any number",
}
MOMENTS = {
    Moment.BEGINS: "At first",
    Moment.EACH_TURN: "Each turn",
    Moment.RUNS_OUT: "When it runs out",
    Moment.BREAKS: "When it breaks",
    Moment.IS_HIT: "When the character is hit",
    Moment.HITS: "On a hit",
    Moment.IS_USED: "After each use",
}
WAYS_OUT = {
    kinds.WayOut.RESIST: "until resisted",
    kinds.WayOut.ESCAPE: "until escaped or broken",
    kinds.WayOut.ACTION: "until an action ends it",
    kinds.WayOut.AID: "until treated",
}
LIMITS = {
    Restriction.TOUCH: "Only by touch",
    Restriction.ALWAYS_ON: "Cannot be switched off",
    Restriction.ITEM: "In an item that can be grabbed away",
    Restriction.HANDS: "Useless while holding someone or held",
    Restriction.FULL_STRENGTH: "Cannot be held back",
    Restriction.UNRELIABLE: "Fails on 1 to 5 of a d10",
    Restriction.LIVING_ONLY: "Does nothing to machines",
    Restriction.MACHINES_ONLY: "Works only on machines",
}
