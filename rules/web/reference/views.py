"""The reference for anyone, signed in or not."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_GET

from rules.editions import CORE
from rules.web.calculators import calculator_named
from rules.web.reference import pages
from rules.web.reference.shelf import Shelf, shelf_at, show


def _shelf(request: HttpRequest) -> Shelf:
    return shelf_at(request, reverse("rules"), CORE, name="Rules")


@login_not_required
@require_GET
def contents(request: HttpRequest) -> HttpResponse:
    return pages.contents(request, _shelf(request))


@login_not_required
@require_GET
def page(request: HttpRequest, page: str) -> HttpResponse:
    return pages.page(request, _shelf(request), page)


@login_not_required
@require_GET
def calculator(request: HttpRequest, calculator: str) -> HttpResponse:
    shelf, tool = _shelf(request), calculator_named(calculator)
    context = pages.calculator_context(tool, request.GET.dict(), shelf.edition)
    return show(request, shelf, "calculator", context)
