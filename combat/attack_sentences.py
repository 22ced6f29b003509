"""The sentences for attacks, with their working."""

from functools import partial

from campaigns.journal.lines import Badge, Line, Name, describes
from characters.rolls.sentences import against_text, badge_of, working
from rules.attack_forms import AttackForm, DamageClass, Effect
from rules.combat.defenses import BLOCK_COLUMNS, DODGE_COLUMNS, OPENING_COLUMNS
from rules.combat.events import Attacked, Guard, Noticed, Rebounded, Resisted, Squeezed, Switched
from rules.combat.state import Defense
from rules.editions import Edition
from rules.stats import Stat
from rules.table import Color
from rules.wording import feat_text, signed

# {0} is the attacker, {1} the target, and {2} the thing grabbed or the damage dealt.
_WRESTLING = {
    Effect.PARTIAL_HOLD: "{0} gets a partial hold on {1}.",
    Effect.HOLD: "{0} has {1} in a full hold.",
    Effect.TAKE: "{0} pulls {2} away from {1}.",
    Effect.GRAB: "{0} snatches {2} from {1}.",
    Effect.BREAK: "{0} breaks or sets off {2} in {1}’s grip.",
    Effect.ESCAPE: "{0} breaks free of {1}.",
    Effect.REVERSE: "{0} reverses the hold on {1}.",
}
_MISSES = {
    AttackForm.GRAPPLE: "{0} gets no hold on {1}.",
    AttackForm.GRAB: "{0} grabs at {2}, but {1} keeps it.",
    AttackForm.ESCAPE: "{0} cannot get free of {1}.",
}
_AVOIDED = {
    Defense.EVADE: ("{0} attacks, but {1} evades.", "evaded"),
    Defense.CATCH: ("{0} attacks, but {1} catches it.", "caught"),
}
# For the commonest patterns: the same for several attackers, and in a few words.
_FOLDED = {
    "{0} misses {1}.": ("{0} miss {1}.", "missed"),
    "{0} hits {1}.": ("{0} hit {1}.", "hit"),
    "{0} hits {1} for {2}.": ("{0} hit {1} for {2} each.", "hit for {2}"),
    "{0} hits {1}, but does no damage.": ("{0} hit {1}, but do no damage.", "unhurt"),
    "{0}’s attack has no effect on {1}.": ("{0} have no effect on {1}.", "unaffected"),
}


def _pattern(event: Attacked) -> str:
    if event.effect is Effect.MISS or (event.effect is Effect.TAKE and event.futile):
        return _MISSES.get(event.form, "{0} misses {1}.")
    if event.immune:
        return "{0}’s attack has no effect on {1}."
    if event.effect in _WRESTLING:
        return _WRESTLING[event.effect]
    if event.futile:
        return "{0} hits {1}, but does no damage."
    return "{0} hits {1} for {2}." if event.dealt else "{0} hits {1}."


def _guard_text(guard: Guard, form: AttackForm, target: str, edition: Edition) -> str:
    level, badge = guard.roll.color.level, badge_of(guard.roll)
    assert badge is not None
    if guard.defense is Defense.EVADE:
        opening = OPENING_COLUMNS[level]
        result = f"{signed(opening)} CS next turn" if opening else "evaded" if level else "autohit"
    elif guard.defense is Defense.BLOCK:
        result = f"armor of Strength {signed(BLOCK_COLUMNS[level])} CS"
    elif guard.defense is Defense.CATCH:
        result = ("autohit", "autohit", "caught, but damaged", "caught")[level]
    elif not level and form.row.wrestling:
        result = "caught with no attack roll"
    else:
        result = f"{signed(DODGE_COLUMNS[level])} CS" if level else "no help"
    text = f"{target}’s {guard.defense}: {f'{badge.face} {badge.caption}'.strip()}, {result}"
    return " · ".join([text, *working(edition.short_name(guard.stat), guard.roll)])


def _remarks(event: Attacked) -> list[str]:
    remarks = []
    if event.protection:
        remarks.append(f"{event.damage} − {event.protection} protection")
    if event.deals is DamageClass.KARMIC and not event.off_health:
        remarks.append("off mental health")
    if event.roll and event.color and event.color is not event.roll.color:
        remarks.append(f"counts as {event.color}")
    if event.effect in (Effect.SLAM, Effect.STUN, Effect.KILL, Effect.BULLSEYE):
        remarks.append(f"a {event.effect} result")
    if event.note and event.form is not AttackForm.GRAB and event.color not in (None, Color.WHITE):
        exact = event.color in (Color.YELLOW, Color.RED)
        remarks.append(f"{'strikes' if exact else 'not quite'} the spot: {event.note}")
    return remarks


@describes(Attacked)
def _attacked(event: Attacked, edition: Edition) -> Line:
    move = event.move or event.form.row.label
    stat = edition.short_name(event.stat) if event.stat else ""
    details = [" · ".join([*(working(f"{move}, {stat}", event.roll) or [move]), *_remarks(event)])]
    if event.guard:
        details.append(_guard_text(event.guard, event.form, event.target.name, edition))
    third = (event.note or "something") if event.form is AttackForm.GRAB else event.dealt
    words = (Name(event.attacker.name), Name(event.target.name), third)
    pattern, badge, against = _pattern(event), badge_of(event.roll), None
    plural, upshot = _FOLDED.get(pattern, ("", event.effect.value))
    if event.roll is None and event.guard:
        against, badge = badge_of(event.guard.roll), Badge("★", "Lands")
        if event.effect is Effect.MISS:
            pattern, upshot = _AVOIDED.get(event.guard.defense, (pattern, upshot))
            plural, badge = "", Badge("✗", upshot)
    return Line(
        pattern,
        words,
        details,
        badge,
        against=against,
        has_working=True,
        doer=event.attacker.name,
        target=event.target.name,
        upshot=upshot.format(*words),
        plural=plural,
    )


@describes(Noticed)
def _noticed(event: Noticed, edition: Edition) -> Line:
    return Line(
        "{} notices the ambush in time." if event.success else "{} is taken by surprise.",
        (Name(event.who.name),),
        working(edition.short_name(Stat.AWARENESS), event.roll),
        badge_of(event.roll),
    )


@describes(Squeezed)
def _squeezed(event: Squeezed, edition: Edition) -> Line:
    pattern = "{} squeezes {}, to no effect."
    if event.hurt:
        pattern = "{} squeezes {} for {}." if event.dealt else "{} squeezes {}, and it hurts."
    details = working(edition.short_name(Stat.STRENGTH), event.roll)
    if resisting := badge_of(event.resistance):
        details.append(f"{event.victim.name} resists with {resisting.face} {resisting.caption}")
    words = (Name(event.holder.name), Name(event.victim.name), event.dealt)
    holder, victim = event.holder.name, event.victim.name
    return Line(pattern, words, details, badge_of(event.roll), doer=holder, target=victim)


@describes(Resisted)
def _resisted(event: Resisted, edition: Edition) -> Line:
    stat, feat = edition.short_name(event.stat), event.unrolled
    details = working(stat, event.roll) or [f"Up against {stat}"]
    if feat:
        details = [f"{stat} {feat_text(feat)}{against_text(feat)}"]
    words = (Name(event.target.name), Name(event.source.name), event.move or "power")
    told = partial(
        Line, has_working=True, target=event.target.name, upshot="resisted" * event.success
    )
    if event.source.id == event.target.id:
        pattern = "{0} resists." if event.success else "{0} gives way."
        certain = Badge("✓", "Resists") if event.success else Badge("!", "Yields")
        badge = badge_of(event.roll) or certain
        return told("{2}: " * bool(event.move) + pattern, words, details, badge)
    return told(
        "{1} tries {2} on {0}, who resists." if event.success else "{1}’s {2} takes hold of {0}.",
        words if event.move or not event.success else (*words[:2], "a power"),
        details,
        Badge("✗", "Resisted") if event.success else Badge("★", "Works"),
        against=badge_of(event.roll),
        doer=event.source.name,
        sequel="{0} resists." if event.success else "The {2} takes hold.",
    )


@describes(Rebounded)
def _rebounded(event: Rebounded, edition: Edition) -> Line:
    pattern = "{} is lured into the scenery" if event.lured else "The charge rebounds on {}"
    ending = ", for {} damage." if event.amount else "."
    return Line(pattern + ending, (Name(event.who.name), event.amount))


@describes(Switched)
def _switched(event: Switched, edition: Edition) -> Line:
    return Line(
        "{} changes action."
        if event.success
        else "{} fails to change action, and can only defend.",
        (Name(event.who.name),),
        working(f"Needs yellow: {edition.short_name(Stat.BALANCE)}", event.roll),
        badge_of(event.roll),
    )
