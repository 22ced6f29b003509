"""The closed lists of what can be true of a roll, and of a body."""

from enum import StrEnum


class Tag(StrEnum):
    """Something that is true of a roll or an attack, and that a mechanic can wait for."""

    ATTACK = "attack"
    MELEE = "melee"
    RANGED = "ranged"
    UNARMED = "unarmed"
    WEAPON = "weapon"
    POWER = "power"
    THROWN = "thrown"
    DODGE = "dodge"
    STUN_CHECK = "stun_check"
    SLAM_CHECK = "slam_check"
    KILL_CHECK = "kill_check"

    CHARGE = "charge"
    GRAPPLE = "grapple"
    SQUEEZE = "squeeze"
    GRAB = "grab"
    ESCAPE = "escape"
    EVADE = "evade"
    BLOCK = "block"
    CATCH = "catch"
    EXTRA_ATTACKS = "extra_attacks"
    INITIATIVE = "initiative"
    SURPRISE_CHECK = "surprise_check"
    TARGET_SURPRISED = "target_surprised"
    TARGET_HELD = "target_held"

    RESIST = "resist"
    MENTAL = "mental"
    EMOTION = "emotion"
    TOXIN = "toxin"
    DISEASE = "disease"
    SENSORY = "sensory"
    GAS = "gas"

    BLUNT_WEAPON = "blunt_weapon"
    SHARP_WEAPON = "sharp_weapon"
    NATURAL_WEAPON = "natural_weapon"
    THROWING_WEAPON = "throwing_weapon"
    GUN = "gun"
    ENERGY_GUN = "energy_gun"
    BOW = "bow"
    MARTIAL_WEAPON = "martial_weapon"
    FORCE_WEAPON = "force_weapon"
    ENERGY_WEAPON = "energy_weapon"
    IMPROVISED_WEAPON = "improvised_weapon"
    ARTILLERY = "artillery"
    SHIELD = "shield"

    FIRE = "fire"
    COLD = "cold"
    ELECTRICITY = "electricity"
    RADIATION = "radiation"
    CORROSIVE = "corrosive"
    MAGIC = "magic"
    SOUND = "sound"


HAZARDS = (
    Tag.FIRE,
    Tag.COLD,
    Tag.ELECTRICITY,
    Tag.RADIATION,
    Tag.CORROSIVE,
    Tag.SOUND,
    Tag.MAGIC,
    Tag.TOXIN,
    Tag.GAS,
    Tag.DISEASE,
    Tag.MENTAL,
    Tag.EMOTION,
    Tag.SENSORY,
)
"""The tags that say what something harmful is made of."""


class Flag(StrEnum):
    """Something that is true of a body, and that the engine acts on."""

    HELPLESS = "helpless"
    """Neither acts nor defends."""
    CANNOT_ACT = "cannot_act"
    """Still moves, defends and tries to break free."""
    CANNOT_MOVE = "cannot_move"
    CANNOT_STRIKE = "cannot_strike"
    """Makes no physical or energy attack, and takes no hold. Mind and magic still work."""
    HELD = "held"
    """As in a full hold."""
    POWERLESS = "powerless"
    CONTROLLED = "controlled"
    """Fights for the state's source, and is played by whoever commands the source."""
    CONJURED = "conjured"
    """Serves as the controlled do, and leaves the fight on dropping or when the state ends."""
    AFRAID = "afraid"
    """Will not attack, and may flee."""
    ENRAGED = "enraged"
    """Must attack whoever is nearest."""
    CHARMED = "charmed"
    """Will not attack the state's source."""
    UNSEEN = "unseen"
    """The first attack on each foe is a blindside."""

    NEEDS_NO_SIGHT = "needs_no_sight"
    SEES_IN_THE_DARK = "sees_in_the_dark"
    NEVER_BLINDSIDED = "never_blindsided"
    NEVER_DROWNS = "never_drowns"
    CANNOT_DIE = "cannot_die"
    MACHINE = "machine"
    CHANGES_FORM = "changes_form"
    """The power that carries this switches to an alternate form."""
