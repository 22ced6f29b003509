"""The sentences for falls, held breath and bad teleports."""

from campaigns.journal.lines import Badge, Line, Name, describes
from characters.rolls.sentences import badge_of, working
from rules.combat.perils import Imperiled, Twist
from rules.editions import Edition
from rules.stats import Stat
from rules.wording import counted

_TWISTS = {
    Twist.FALLS: ("{0} falls from {1} up!", "Fall"),
    Twist.KEEPS_FALLING: ("{0} is still falling, with {1} to go.", "Fall"),
    Twist.LANDS: ("{0} hits the ground at {1} a turn.", "Fall"),
    Twist.CAUGHT: ("{0} is no longer falling.", "Fall"),
    Twist.TAKES_WING: ("{0} pulls out of the fall.", "Fall"),
    Twist.HOLDS_BREATH: ("{0} has no air.", "Air"),
    Twist.HOLDS_OUT: ("{0} holds out for another turn without air.", "Air"),
    Twist.DROWNS: ("{0} is drowning.", "Air"),
    Twist.BREATHES: ("{0} can breathe again.", "Air"),
    Twist.INSIDE_A_SOLID: ("{0} teleports into something solid!", "Solid"),
    Twist.GETS_CLEAR: ("{0} teleports clear.", "Solid"),
    Twist.TRAPPED: ("{0} is trapped inside, and dying.", "Solid"),
}
# For a tally of the many who may be in a flood or in smoke.
_UPSHOTS = {
    Twist.HOLDS_BREATH: "without air",
    Twist.HOLDS_OUT: "holding out",
    Twist.DROWNS: "drowning",
    Twist.BREATHES: "breathing again",
}
_RELIEFS = (Twist.CAUGHT, Twist.TAKES_WING, Twist.BREATHES, Twist.GETS_CLEAR)


@describes(Imperiled)
def _imperiled(event: Imperiled, edition: Edition) -> Line:
    pattern, caption = _TWISTS[event.twist]
    stat = Stat.STAMINA if event.twist in (Twist.HOLDS_OUT, Twist.DROWNS) else Stat.RESISTANCE
    return Line(
        pattern,
        (Name(event.who.name), counted(event.stories, "story", "stories")),
        working(edition.short_name(stat), event.roll),
        badge_of(event.roll) or Badge("✓" if event.twist in _RELIEFS else "!", caption),
        target=event.who.name if event.twist in _UPSHOTS else "",
        upshot=_UPSHOTS.get(event.twist, ""),
    )
