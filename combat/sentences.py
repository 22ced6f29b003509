"""The sentences for turns, encounters and everything in a fight but its attacks."""

from collections.abc import Sequence

from campaigns.journal.lines import Badge, Line, Name, describes, joined
from characters.rolls.sentences import badge_of
from combat.events import Arranged, Asked, Change, EncounterChanged
from rules.combat.events import (
    Declared,
    Deed,
    Did,
    ExtraAttacks,
    Stage,
    StageReached,
    TurnRolled,
)
from rules.combat.play import Topic
from rules.editions import Edition
from rules.events import Who
from rules.wording import counted

_CHANGES = {
    Change.CREATED: "{} is set up.",
    Change.PUBLISHED: "{} opens to the table.",
    Change.ADJUSTED: "The Judge changes how {} is run.",
    Change.PAUSED: "{} is paused.",
    Change.RESUMED: "{} goes on.",
    Change.DISCARDED: "{} is taken off the list.",
    Change.CALLED_OFF: "An action in {} is called off: things changed while it waited.",
}
# {2} is the verb's ending for one, and {3} is "is" or "are".
_DEEDS = {
    Deed.JOINED: "{0} join{2} the fight.",
    Deed.LEFT: "{0} {3} taken out of the fight.",
    Deed.REVEALED: "{0} appear{2}!",
    Deed.UNMASKED: "{1} turns out to be {0}!",
    Deed.PASSED: "{0} {3} done for the turn.",
    Deed.HELD_ACTION: "{0} hold{2} an action.",
    Deed.MOVED_UP: "{0} move{2} ahead of {1}.",
    Deed.MOVED_DOWN: "{0} drop{2} behind {1}.",
    Deed.ACTIONS_SET: "The Judge sets the actions left to {0}.",
    Deed.FOLLOWS_UP: "{0} has one more attack this turn.",
    Deed.AIDED: "{0} gives aid to {1}.",
    Deed.HOLDS: "{0} has a hold on {1}.",
    Deed.RELEASED: "{0} is no longer held.",
    Deed.OVERRULED: "The Judge turns down {0}’s attack.",
    Deed.FIELD_DROPPED: "{0}’s force field is down for the rest of the turn.",
    Deed.FIELD_RAISED: "{0}’s force field is up again.",
    Deed.SURRENDERED: "{0} surrenders.",
    Deed.FLED: "{0} flees.",
    Deed.RESTRAINED: "{0} is restrained.",
    Deed.CARRIED_OFF: "{0} {3} carried off!",
    Deed.RESCUED: "{0} gets to safety.",
    Deed.RETURNED: "{0} is back in the fight.",
    Deed.RELOADS: "{0} reloads.",
    Deed.VANISHES: "{0} vanishes.",
    Deed.HELD_BACK: "{0} spends Karma to hold back.",
    Deed.UNAFFECTED: "It does nothing to {0}.",
    Deed.BARRIER_BROKE: "The barrier over {0} takes the blow, and breaks.",
    Deed.ABSORBS: "{0} drinks it in.",
    Deed.REFLECTS: "{0} turns it on {1}.",
    Deed.CHAIN_STOPPED: "It has been reflected too often, and dies away at {0}.",
    Deed.EVADES: "{0} evade{2} for the rest of the turn.",
    Deed.EVADES_ONE: "{0} evade{2} {1} for the rest of the turn.",
    Deed.DODGES: "{0} dodge{2} for the rest of the turn.",
    Deed.BLOCKS: "{0} block{2} for the rest of the turn.",
}
_TOGETHER = {Deed.JOINED: "{} join the fight."}
_UPSHOTS = {
    Deed.UNAFFECTED: "unaffected",
    Deed.BARRIER_BROKE: "barrier broken",
    Deed.ABSORBS: "absorbed it",
    Deed.RELEASED: "no longer held",
}
_WAITING = {
    Topic.APPROVAL: "{}’s attack waits for the Judge.",
    Topic.DEFENSE: "{} is asked for a defense.",
    Topic.DECLARE_KARMA: "{} is asked about Karma.",
    Topic.SPEND_KARMA: "{} has declared Karma and rolled.",
    Topic.HOLD_BACK: "{} has rolled a kill result, and may hold back.",
    Topic.REFLECT: "{} chooses where to send it.",
    Topic.STEP_IN: "{} is under attack, and a hero may step in front.",
    Topic.SLAM_INTO: "{} chooses which way the slam goes.",
}
_WAITING_ACTION = {
    Topic.APPROVAL: "{}’s attack.",
    Topic.DEFENSE: "The attack on {}.",
    Topic.DECLARE_KARMA: "{}’s action, before the roll.",
    Topic.SPEND_KARMA: "{}’s roll with Karma.",
    Topic.HOLD_BACK: "{}’s attack.",
    Topic.REFLECT: "The attack on {}.",
    Topic.STEP_IN: "The attack on {}.",
    Topic.SLAM_INTO: "{}’s attack.",
}


def names(whos: Sequence[Who]) -> Name:
    return joined([who.name for who in whos])


@describes(EncounterChanged)
def _encounter_changed(event: EncounterChanged, edition: Edition) -> Line:
    return Line(_CHANGES[event.change], (Name(event.name),))


@describes(Did)
def _did(event: Did, edition: Edition) -> Line:
    grammar = ("s", "is") if len(event.who) == 1 else ("", "are")
    other = Name(event.other.name if event.other else "")
    who, upshot = names(event.who), _UPSHOTS.get(event.deed, "")
    return Line(
        _DEEDS[event.deed],
        (who, other, *grammar),
        target=upshot and who,
        upshot=upshot,
        subjects=tuple(each.name for each in event.who),
        together=_TOGETHER.get(event.deed, ""),
    )


@describes(Asked)
def _asked(event: Asked, edition: Edition) -> Line:
    words, action = (Name(event.who.name),), _WAITING_ACTION[event.topic]
    return Line(_WAITING[event.topic], words, [], badge_of(event.roll), action=action)


@describes(Arranged)
def _arranged(event: Arranged, edition: Edition) -> Line:
    return Line("New orders for {}.", (names(event.who),))


@describes(Declared)
def _declared(event: Declared, edition: Edition) -> Line:
    words = (names(event.who), event.move, Name(event.target.name if event.target else ""))
    pattern = "Declared for {}: {} at {}." if event.target else "Declared for {}: {}."
    return Line(pattern, words, [event.note] if event.note else [])


@describes(StageReached)
def _stage_reached(event: StageReached, edition: Edition) -> Line:
    if event.stage is Stage.FINISHED:
        turns = counted(event.turn, "turn")
        return Line("The fight is over, after {}.", (turns,), [], Badge("■", "End"))
    badge = Badge(str(event.turn), "Turn")
    return Line("{} begins. Declare your actions.", (Name(f"Turn {event.turn}"),), [], badge)


def _extra_text(extra: ExtraAttacks) -> str:
    badge = badge_of(extra.roll)
    earned = extra.wanted if extra.success else "no"
    return f"{extra.who.name} {earned} ({badge and badge.face} {extra.roll.color})"


@describes(TurnRolled)
def _turn_rolled(event: TurnRolled, edition: Edition) -> Line:
    details = []
    if event.initiative:
        totals = (f"{names(entry.who)}: {entry.total}" for entry in event.initiative)
        details.append(" · ".join(totals))
    if event.extra:
        details.append(f"Extra attacks: {', '.join(map(_extra_text, event.extra))}")
    if event.turn is None and len(event.initiative) == 1 and event.initiative[0].who:
        (rolled,) = event.initiative
        words, together = (names(rolled.who), rolled.total), "Initiative is rolled."
        return Line("Initiative for {}: {}.", words, details, has_working=True, together=together)
    if event.turn is None and len(event.extra) == 1 and not event.initiative:
        (tried,) = event.extra
        pattern = "{} earns {} attacks." if tried.success else "{} tries for {} attacks, and fails."
        words, together = (Name(tried.who.name), tried.wanted), "Extra attacks are rolled."
        return Line(
            pattern, words, details, badge_of(tried.roll), has_working=True, together=together
        )
    if event.turn is None:
        subject = "Initiative is" if event.initiative else "Extra attacks are"
        together = f"{subject} rolled."
        return Line("{} rolled.", (subject,), details, has_working=True, together=together)
    pattern = "{}: initiative is rolled." if event.initiative else "{}: everyone acts at once."
    badge = Badge(str(event.turn), "Turn")
    return Line(pattern, (Name(f"Turn {event.turn}"),), details, badge, has_working=True)
