"""The sentences for powers used in a fight."""

from campaigns.journal.lines import Badge, Line, Name, describes
from characters.roll_lines import badge_of, working
from combat.sentences import names
from rules.combat.power_events import (
    Brought,
    Carried,
    Filled,
    Inquired,
    PowerRolled,
    Struggled,
    StuntTried,
    Triggered,
    Used,
)
from rules.editions import Edition
from rules.stunts import ATTEMPTS_TO_MASTER
from rules.wording import listed, mid_sentence


@describes(Used)
def _used(event: Used, edition: Edition) -> Line:
    words = (Name(event.who.name), event.move or ("a weapon" if event.gear else "a power"))
    doer = event.who.name
    if event.targets:
        only = event.targets[0].name if len(event.targets) == 1 else ""
        return Line("{} uses {} on {}.", (*words, names(event.targets)), doer=doer, target=only)
    if event.places:
        return Line("{} uses {}, aimed at {}.", (*words, listed([*event.places])), doer=doer)
    return Line("{} uses {}.", words, doer=doer)


@describes(PowerRolled)
def _power_rolled(event: PowerRolled, edition: Edition) -> Line:
    outcome = "works" if event.success else "fails"
    pattern = "{0}’s {1} {2} on {3}." if event.target else "{0}’s {1} {2}."
    target = Name(event.target.name if event.target else "")
    rolled = edition.short_name(event.stat) if event.stat else event.move or "Power"
    certain = Badge("✓", "Certain") if event.success else Badge("✗", "Too hard")
    return Line(
        pattern,
        (Name(event.who.name), event.move or "power", outcome, target),
        working(rolled, event.roll),
        badge_of(event.roll) or certain,
        doer=event.who.name,
        target=target,
        upshot="" if event.success else "unaffected",
    )


@describes(StuntTried)
def _stunt_tried(event: StuntTried, edition: Edition) -> Line:
    pattern = "{} pulls off a stunt: {}." if event.success else "{} fumbles a stunt: {}."
    progress = f"Try {event.attempt} of {ATTEMPTS_TO_MASTER}, needing {event.need}"
    words = (Name(event.who.name), event.stunt)
    return Line(pattern, words, working(progress, event.roll) or [progress], badge_of(event.roll))


@describes(Inquired)
def _inquired(event: Inquired, edition: Edition) -> Line:
    pattern = (
        "{0} learns something of {2} by {1}." if event.target else "{0} learns something by {1}."
    )
    words = (Name(event.who.name), event.power, Name(event.target.name if event.target else ""))
    return Line(pattern, words, [event.question] if event.question else [], Badge("?", "Judge"))


@describes(Struggled)
def _struggled(event: Struggled, edition: Edition) -> Line:
    if event.helper:
        pattern = "{2} frees {0}, who is" if event.success else "{2} cannot free {0}, who is"
    else:
        pattern = "{0} breaks free, and is" if event.success else "{0} cannot break free, and is"
    pattern += " no longer {1}." if event.success else " still {1}."
    helper = Name(event.helper.name if event.helper else "")
    words = (Name(event.who.name), mid_sentence(event.state), helper)
    details = working(edition.short_name(event.stat), event.roll) if event.stat else []
    hopeless = None if event.success else Badge("✗", "Too hard")
    return Line(pattern, words, details, badge_of(event.roll) or hopeless)


@describes(Triggered)
def _triggered(event: Triggered, edition: Edition) -> Line:
    if event.shows:
        name, state = Name(event.who.name), mid_sentence(event.name)
        return Line("{} is {}.", (name, state), target=name, upshot=state)
    return Line("{}’s {} takes effect.", (Name(event.who.name), event.name))


@describes(Filled)
def _filled(event: Filled, edition: Edition) -> Line:
    pattern = "Nobody in {1} is {0} any more." if event.cleared else "Whoever is in {1} is {0}."
    return Line(pattern, (Name(mid_sentence(event.name)), listed([*event.areas])))


@describes(Carried)
def _carried(event: Carried, edition: Edition) -> Line:
    pattern = "{0} vanishes and reappears" + (" in {1}" if event.place else "")
    company = names(event.passengers) if event.passengers else ""
    pattern += ", with {2}." if company else "."
    return Line(pattern, (Name(event.who.name), event.place, company))


@describes(Brought)
def _brought(event: Brought, edition: Edition) -> Line:
    pattern = "{0} splits off a copy." if event.copy else "{0} brings {1} into the fight."
    return Line(pattern, (Name(event.who.name), Name(event.newcomer.name)))
