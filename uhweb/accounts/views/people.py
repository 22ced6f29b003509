"""Letting other people in: a Judge's invitations, and the host's list of accounts."""

from uuid import UUID

from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.invitations import services as invitations
from campaigns.invitations.selectors import open_invitations
from campaigns.seats import judge_at, user_of
from campaigns.selectors import members
from campaigns.web.actions import cleaned, done, render_panel
from uhweb.accounts import closing, links, selectors
from uhweb.accounts.forms import SiteForm
from uhweb.backups.views import backups_for
from uhweb.hosting.selectors import shared_origin, the_site
from uhweb.hosting.services import set_open_sign_up
from uhweb.hosting.views import reach

ACCOUNTS_ON_A_PAGE = 100


@require_http_methods(["GET", "POST"])
def invite(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = judge_at(request, campaign_id)
    if request.method == "POST":
        invitations.create_invitation(seat=seat)
        return done(request)
    helped = selectors.users_helped_by(seat.user).filter(memberships__campaign=seat.campaign)
    context = {
        "seat": seat,
        "invitations": list(open_invitations(seat)),
        "members": members(seat),
        "helped": set(helped),
    }
    return render(request, "accounts/invite.html", context | reach(request))


@require_POST
def revoke_invitation(request: HttpRequest, campaign_id: UUID, invitation_id: UUID) -> HttpResponse:
    invitations.revoke_invitation(seat=judge_at(request, campaign_id), invitation_id=invitation_id)
    return done(request)


@require_POST
def link_for_member(request: HttpRequest, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    member = get_object_or_404(members(judge_at(request, campaign_id)), pk=member_id)
    return _hand_out_link(request, member.user, back=reverse("invite", args=[campaign_id]))


@require_http_methods(["GET", "POST"])
def site(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        set_open_sign_up(user=user_of(request), **cleaned(SiteForm(request.POST)))
        return done(request)
    users = Paginator(selectors.all_users(user_of(request)), ACCOUNTS_ON_A_PAGE)
    context = {
        "site": the_site(),
        "accounts": users.get_page(request.GET.get("page")),
        "backups": backups_for(user_of(request)),
    }
    return render(request, "accounts/site.html", context)


@require_POST
def link_for_account(request: HttpRequest, user_id: int) -> HttpResponse:
    return _hand_out_link(request, _hosted(request, user_id), back=reverse("site"))


@require_POST
def disable_account(request: HttpRequest, user_id: int) -> HttpResponse:
    closing.disable_account(user=_hosted(request, user_id))
    return done(request)


@require_POST
def enable_account(request: HttpRequest, user_id: int) -> HttpResponse:
    closing.enable_account(user=_hosted(request, user_id))
    return done(request)


def _hosted(request: HttpRequest, user_id: int) -> User:
    return get_object_or_404(selectors.all_users(user_of(request)), pk=user_id)


def _hand_out_link(request: HttpRequest, user: User, *, back: str) -> HttpResponse:
    secret = links.create_sign_in_link(issuer=user_of(request), user=user)
    path = reverse("sign-in-link", args=[secret])
    origin = shared_origin(request)
    context = {
        "title": f"Sign-in link for {user.username}",
        "name": user.username,
        "link": origin + path if origin else request.build_absolute_uri(path),
        "origin": origin,
        "back": back,
    }
    return render_panel(request, "accounts/sign_in_link.html", context)
