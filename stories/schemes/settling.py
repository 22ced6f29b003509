"""What follows by itself at the end of an entry: a try is counted, or time runs out."""

from campaigns.errors import Refusal
from campaigns.journal.writing import Draft
from campaigns.seats import Seat
from characters.models import Kind
from characters.notices.services import notify
from characters.popularity.services import Verdict, pronounce
from characters.rolls.services import rolled_in
from characters.selectors import roster
from rules.wording import as_sentence
from stories.schemes.events import SchemeMoved, SchemeStep
from stories.schemes.models import Outcome, Scheme, SchemeTry
from stories.schemes.reveals import prepared
from stories.schemes.selectors import visible_schemes
from stories.schemes.services import foil

_UNNAMED = "A crime went unchecked"
"""Why Popularity falls, when the scheme is a secret."""


def keep_schemes_settled(draft: Draft) -> None:
    rolled = draft.changed("scheme_try", "roll") or draft.changed("character", "open_roll")
    if rolled and not draft.entry.reverses:
        _count_the_try(draft)
    if draft.changed("campaign", "clock") or draft.changed("scheme", "due", "outcome", "present"):
        # Whoever moved the clock, what follows is the Judge's doing.
        judge = Seat(draft.seat.user, draft.campaign, is_judge=True)
        draft.flush()
        for scheme in visible_schemes(judge).filter(outcome="", due__lte=draft.campaign.clock):
            if draft.entry.reverses:
                # An undo cannot itself be undone, so a consequence must not happen in one.
                raise Refusal(f"That would leave “{scheme}” running past its time.")
            _run_out(draft, judge, draft.track(scheme))


def check_scheme(scheme: Scheme) -> None:
    if scheme.cleared and not scheme.outcome:
        raise Refusal(f"“{scheme}” has been put away since. Undo that first.")


def _count_the_try(draft: Draft) -> None:
    tries = SchemeTry.objects.filter(scheme__campaign=draft.campaign, roll=draft.entry.group)
    made = tries.select_related("scheme").first()
    if made is None or (success := rolled_in(draft.entry).success) is None:
        return
    draft.track(made).roll = None
    scheme = draft.track(made.scheme)
    task = scheme.roll
    if success and task and not scheme.outcome:
        scheme.successes += 1
        if scheme.successes >= task.successes:
            foil(draft, scheme)
        else:
            so_far = f"{scheme.successes} of {task.successes}"
            draft.report(SchemeMoved(scheme.who, SchemeStep.SET_BACK, so_far))


def _run_out(draft: Draft, judge: Seat, scheme: Scheme) -> None:
    scheme.outcome = Outcome.RAN_OUT
    draft.report(SchemeMoved(scheme.who, SchemeStep.RAN_OUT, as_sentence(scheme.consequence)))
    heroes = list(roster(judge).filter(kind=Kind.HERO))
    if not scheme.secret:
        draft.entry.routine = False
        for hero in {hero.owner_id: hero for hero in heroes}.values():
            notify(
                draft, hero, f"Time runs out on {scheme}. {as_sentence(scheme.consequence)}".strip()
            )
    if scheme.popularity:
        reason = _UNNAMED if scheme.secret else scheme.name
        team = [hero.pk for hero in heroes]
        pronounce(draft, Verdict(characters=team, amount=-scheme.popularity, reason=reason))
    if scheme.reveals:
        topic = draft.entry.topic
        for each in list(prepared(judge)):
            if each.id in scheme.reveals:
                each.reveal()
        # Revealing an encounter claims the entry for that one's log.
        draft.entry.topic = topic
    draft.flush()
