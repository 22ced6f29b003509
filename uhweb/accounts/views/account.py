"""A user's own account."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.seats import action_key_of, user_of
from campaigns.web.actions import cleaned, done, render_panel
from uhweb.accounts import closing, selectors, services, tokens
from uhweb.accounts.forms import ChangePasswordForm, DeleteAccountForm, TokenForm


@require_GET
def account(request: HttpRequest) -> HttpResponse:
    context = {
        "password_form": ChangePasswordForm(),
        "token_form": TokenForm(),
        "tokens": user_of(request).api_tokens.order_by("-created_at"),
    }
    return render(request, "accounts/account.html", context)


@require_POST
def change_password(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    services.change_password(user=user, **cleaned(ChangePasswordForm(request.POST)))
    update_session_auth_hash(request, user)
    messages.success(request, "Password changed. Your other devices are signed out.")
    return done(request, reverse("account"))


@require_POST
def create_token(request: HttpRequest) -> HttpResponse:
    token = tokens.create_token(
        user=user_of(request), action_key=action_key_of(request), **cleaned(TokenForm(request.POST))
    )
    context = {"title": "Your new token", "token": token, "back": reverse("account")}
    return render_panel(request, "accounts/new_token.html", context)


@require_POST
def revoke_token(request: HttpRequest, token_id: UUID) -> HttpResponse:
    tokens.revoke_token(user=user_of(request), token_id=token_id)
    return done(request)


@require_http_methods(["GET", "POST"])
def delete_account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    if request.method == "POST":
        closing.delete_account(user=user, **cleaned(DeleteAccountForm(request.POST)))
        logout(request)
        messages.success(request, "Your account is deleted.")
        return done(request, reverse("sign-in"))
    context = {
        "title": "Delete your account",
        "form": DeleteAccountForm(auto_id="delete-%s"),
        "needing": selectors.campaigns_needing(user),
        "erased": selectors.campaigns_only_of(user),
        "back": reverse("account"),
    }
    return render_panel(request, "accounts/delete.html", context)
