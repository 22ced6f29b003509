"""What a member does with a team's pool, from the ledger page."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.web.actions import cleaned, done
from characters.access import controlled_at, judged_at
from characters.karma import forms, pools


@require_POST
def found_pool(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, _ = controlled_at(request, character_id)
    pools.found_pool(seat=seat, character_id=character_id, **cleaned(forms.FoundForm(request.POST)))
    return done(request)


@require_POST
def join_pool(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, _ = controlled_at(request, character_id)
    pool_id = cleaned(forms.JoinForm(request.POST))["pool"]
    pools.join_pool(seat=seat, character_id=character_id, pool_id=pool_id)
    return done(request)


@require_POST
def leave_pool(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, _ = controlled_at(request, character_id)
    pools.leave_pool(seat=seat, character_id=character_id)
    return done(request)


@require_POST
def pool_rule(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, _ = controlled_at(request, character_id)
    pools.set_rule(seat=seat, character_id=character_id, **cleaned(forms.RuleForm(request.POST)))
    return done(request)


@require_POST
def give_to_pool(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, _ = controlled_at(request, character_id)
    data = cleaned(forms.AmountForm(request.POST))
    pools.give_to_pool(seat=seat, character_id=character_id, **data)
    return done(request)


@require_POST
def ask_to_draw(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, _ = controlled_at(request, character_id)
    data = cleaned(forms.AmountForm(request.POST))
    pools.ask_to_draw(seat=seat, character_id=character_id, **data)
    return done(request)


@require_POST
def decide_draw(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, _ = judged_at(request, character_id)
    data = cleaned(forms.DecisionForm(request.POST))
    pools.decide_draw(seat=seat, character_id=character_id, **data)
    return done(request)
