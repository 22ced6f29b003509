"""The ways in: a password, an invitation, open sign-up and the one-time links."""

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.errors import Refusal
from campaigns.invitations.selectors import invitation_with
from campaigns.invitations.services import accept_invitation
from campaigns.web.actions import cleaned, done, is_htmx
from uhweb.accounts import links, services
from uhweb.accounts.forms import JoinCodeForm, NewPasswordForm, SetUpForm, SignInForm, SignUpForm
from uhweb.accounts.throttling import count_sign_up, user_with_password
from uhweb.hosting.selectors import host_exists, the_site
from uhweb.sample import create_sample_campaign

page_with_form = require_http_methods(["GET", "POST"])


@login_not_required
@page_with_form
def sign_in(request: HttpRequest) -> HttpResponse:
    wanted = request.POST.get("next") or request.GET.get("next", "")
    is_safe = wanted.startswith("/") and wanted.isprintable()
    if not (is_safe and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)):
        wanted = reverse("home")
    if request.method == "POST":
        user = user_with_password(request, **cleaned(SignInForm(request.POST)))
        return _enter(request, user, wanted)
    if request.user.is_authenticated:
        return redirect(wanted)
    context = {
        "form": SignInForm(),
        "code_form": JoinCodeForm(),
        "next": wanted,
        "site": the_site(),
        "host_exists": host_exists(),
    }
    return render(request, "accounts/sign_in.html", context)


@login_not_required
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return done(request, reverse("sign-in"))


@login_not_required
@page_with_form
def sign_up(request: HttpRequest) -> HttpResponse:
    services.require_open_sign_up()
    if request.method != "POST":
        return render(request, "accounts/sign_up.html", {"form": SignUpForm()})
    data = cleaned(SignUpForm(request.POST))
    count_sign_up(request)
    return _enter(request, services.sign_up(**data), reverse("home"))


@login_not_required
@page_with_form
def join_by_code(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/join_by_code.html", {"code_form": JoinCodeForm()})
    return done(request, reverse("join", args=[cleaned(JoinCodeForm(request.POST))["code"]]))


@login_not_required
@page_with_form
def join(request: HttpRequest, code: str) -> HttpResponse:
    invitation = invitation_with(code)
    if invitation is None:
        return _dead_link(request, "The invitation may have been revoked. Ask for a new one.")
    campaign_page = invitation.campaign.get_absolute_url()
    if request.method != "POST":
        members = invitation.campaign.memberships
        if isinstance(request.user, User) and members.filter(user=request.user).exists():
            return redirect(campaign_page)
        context = {"invitation": invitation, "form": SignUpForm()}
        return render(request, "accounts/join.html", context)
    if isinstance(request.user, User):
        accept_invitation(user=request.user, code=code)
        return done(request, campaign_page)
    data = cleaned(SignUpForm(request.POST))
    count_sign_up(request)
    seat = services.sign_up_by_invitation(invitation=invitation, **data)
    return _enter(request, seat.user, campaign_page)


@login_not_required
@page_with_form
def set_up(request: HttpRequest, secret: str) -> HttpResponse:
    if not links.is_set_up_link(secret):
        advice = "Until the site has a host, uhweb prints a new link each time it starts."
        return _dead_link(request, "This site has its host already." if host_exists() else advice)
    if request.method != "POST":
        return render(request, "accounts/set_up.html", {"form": SetUpForm(), "secret": secret})
    data = cleaned(SetUpForm(request.POST))
    user = links.use_set_up_link(secret=secret, name=data["name"], password=data["password"])
    if data["sample"]:
        return _enter(request, user, create_sample_campaign(user=user).campaign.get_absolute_url())
    return _enter(request, user, reverse("home"))


@login_not_required
@page_with_form
def use_sign_in_link(request: HttpRequest, secret: str) -> HttpResponse:
    link = links.sign_in_link_with(secret)
    if link is None:
        return _dead_link(request, "A sign-in link works once, within a day. Ask for a new one.")
    if request.method != "POST":
        context = {"form": NewPasswordForm(), "secret": secret, "name": link.user.username}
        return render(request, "accounts/new_password.html", context)
    user = links.use_sign_in_link(secret=secret, **cleaned(NewPasswordForm(request.POST)))
    messages.success(request, "Your new password is saved.")
    return _enter(request, user, reverse("home"))


def _enter(request: HttpRequest, user: User, page: str) -> HttpResponse:
    auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    return done(request, page)


def _dead_link(request: HttpRequest, advice: str) -> HttpResponse:
    if is_htmx(request):
        raise Refusal(f"This link no longer works. {advice}")
    return render(request, "accounts/dead_link.html", {"advice": advice}, status=404)
