"""What every small form on a page shares: how it is checked, answered and refused.

A form made with `{% action %}` swaps nothing itself. Success is a 204, which
campaigns.live.replies fills with the changed page. A refusal comes back as JSON, which
static/js/forms.js sets beside the fields, so what was typed stays.
"""

from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect

from campaigns.errors import Refusal, headers_of, status_of
from campaigns.live.replies import REFRESH_HEADER
from rules.errors import RuleError

WHOLE_FORM = "__all__"


class InvalidForm(Refusal):
    def __init__(self, form: BaseForm) -> None:
        super().__init__("Check what you typed.")
        self.errors = {name: [str(text) for text in texts] for name, texts in form.errors.items()}


def cleaned(form: BaseForm) -> dict[str, Any]:
    if not form.is_valid():
        raise InvalidForm(form)
    return form.cleaned_data


def is_htmx(request: HttpRequest) -> bool:
    """A live refresh comes by htmx too, but it wants the page, not a part meant for the drawer."""
    return bool(getattr(request, "htmx", False)) and REFRESH_HEADER not in request.headers


def done(request: HttpRequest, to: str | None = None) -> HttpResponse:
    """Answers an action that worked: go `to` another page, or stay and show the change."""
    if is_htmx(request):
        return HttpResponseClientRedirect(to) if to else HttpResponse(status=204)
    came_from = request.headers.get("Referer", "")
    safe = url_has_allowed_host_and_scheme(came_from, {request.get_host()})
    return redirect(to or (came_from if safe else "/"))


def render_panel(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """A panel opens in the drawer, and is a page of its own when its address is visited."""
    if is_htmx(request):
        return render(request, template, context)
    return render(request, "panel_page.html", context | {"panel_template": template})


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, RuleError):
            return None
        errors = {error.field or WHOLE_FORM: [str(error)]}
        if isinstance(error, InvalidForm):
            errors = error.errors
        status, headers = status_of(error), headers_of(error)
        if is_htmx(request):
            return JsonResponse({"errors": errors}, status=status, headers=headers)
        reasons = [text for texts in errors.values() for text in texts]
        page = render_to_string("refused.html", {"reasons": reasons}, request)
        return HttpResponse(page, status=status, headers=headers)
