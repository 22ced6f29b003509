from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from campaigns.journal import reading
from campaigns.seats import Seat, action_key_of, seat_at, user_of
from campaigns.selectors import members, memberships_of
from campaigns.web.actions import done
from characters.access import controls
from characters.calls.selectors import current_call, tally_of
from characters.models import Character, Kind
from characters.notices.selectors import notices_of
from characters.selectors import card_of, roster
from combat.access import nearest_encounter
from stories.adventures.selectors import scene_up_next, waits_for_a_scene
from stories.nights.selectors import checked_issues, front_pages
from stories.notes.models import NoteKind
from stories.notes.selectors import visible_notes
from stories.schemes.selectors import dials
from stories.week.selectors import weeks_of
from uhweb.backups.views import backup_failed
from uhweb.sample import create_sample_campaign

RECENT_ENTRIES = 8
RECENT_NOTES = 3
ON_THE_DESK = 3
NOTICES_AT_ONCE = 20


@require_GET
def home(request: HttpRequest) -> HttpResponse:
    memberships = memberships_of(user_of(request))
    context = {
        "memberships": memberships.filter(campaign__archived=False),
        "archived": memberships.filter(campaign__archived=True),
        "notices": notices_of(user_of(request))[:NOTICES_AT_ONCE],
        "backup_failed": backup_failed(user_of(request)),
    }
    return render(request, "pages/home.html", context)


@require_POST
def sample(request: HttpRequest) -> HttpResponse:
    seat = create_sample_campaign(user=user_of(request), action_key=action_key_of(request))
    return done(request, seat.campaign.get_absolute_url())


@require_GET
def campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    if seat.campaign.is_personal:
        return redirect("roster", campaign_id)
    team = list(roster(seat).filter(kind=Kind.HERO))
    heroes = [card_of(seat, hero) for hero in team]
    # The Judge rolls for the heroes whom nobody plays.
    played = [h for h in team if seat.is_user(h.owner_id) or (seat.is_judge and not h.owner_id)]
    recent = reading.entries_for(seat).filter(routine=False)[:RECENT_ENTRIES]
    context = {
        "seat": seat,
        "heroes": heroes,
        "teammates": [card for card in heroes if not card.mine],
        "mine": [card for card in heroes if card.mine],
        "offered": [card for card in heroes if card.offered],
        "fight": (fight := nearest_encounter(seat)),
        "scene": scene_up_next(seat),
        "waits_for_its_scene": fight and fight.draft and waits_for_a_scene(seat, fight),
        "dials": dials(seat, played),
        "members": members(seat),
        "tally": tally_of(seat, call) if (call := current_call(seat)) else None,
        # Clues are listed with the leads.
        "notes": visible_notes(seat).exclude(kind=NoteKind.CLUE).defer("text")[:RECENT_NOTES],
        "stories": reading.stories(seat, recent),
    }
    return render(request, "pages/campaign.html", context | _story_so_far(seat, team))


def _story_so_far(seat: Seat, team: list[Character]) -> dict[str, Any]:
    issues = checked_issues(seat)
    fronts = front_pages(seat, [each for each in issues if each.is_out][:1])
    weeks = weeks_of(seat, team)
    if seat.is_judge:
        in_use = any(week.chosen for week in weeks)
    else:
        in_use = bool(fronts) or any(week.pick for week in weeks)
    return {
        "front": fronts[0] if fronts else None,
        "on_the_desk": [each for each in issues if not each.is_out][:ON_THE_DESK],
        "weeks": [w for w in weeks if in_use and controls(seat, w.hero)],
    }
