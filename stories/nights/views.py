from typing import Any
from uuid import UUID

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.errors import Stale
from campaigns.journal.writing import writing
from campaigns.seats import Seat, judge_at, seat_at
from campaigns.web.actions import cleaned, done, is_htmx
from campaigns.web.fields import LineField, LongTextField
from stories.nights import services
from stories.nights.models import CAPTION_LENGTH, HEADLINE_LENGTH, STORY_LENGTH, Issue
from stories.nights.selectors import checked_issues, front_pages, issue_at, issue_for
from stories.nights.sources import Checked

ON_A_PAGE = 20
EDITOR = "stories/nights/edit.html"


class IssueForm(forms.Form):
    headline = LineField(max_length=HEADLINE_LENGTH)
    story = LongTextField(rows=9, max_length=STORY_LENGTH)
    paper = LineField(label="The paper’s name")
    pictured = forms.BooleanField(required=False, label="Show the night’s best moment")
    caption = LineField(required=False, max_length=CAPTION_LENGTH, label="Its caption")
    version = LineField(widget=forms.HiddenInput)


def _editor_of(issue: Issue) -> str:
    return reverse("edit-issue", args=[issue.pk])


def _context(seat: Seat, checked: Checked) -> dict[str, Any]:
    return {"seat": seat, "issue": checked.issue, "front": front_pages(seat, [checked])[0]}


@require_GET
def issues(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    page = Paginator(checked_issues(seat), ON_A_PAGE).get_page(request.GET.get("page"))
    context = {"seat": seat, "page": page, "fronts": front_pages(seat, list(page))}
    return render(request, "stories/nights/issues.html", context)


@require_POST
def end_night(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return done(request, _editor_of(services.end_night(seat=judge_at(request, campaign_id))))


@require_GET
def issue(request: HttpRequest, issue_id: UUID) -> HttpResponse:
    return render(request, "stories/nights/issue.html", _context(*issue_at(request, issue_id)))


@require_http_methods(["GET", "POST"])
def edit_issue(request: HttpRequest, issue_id: UUID) -> HttpResponse:
    seat, checked = issue_at(request, issue_id)
    seat.require_judge()
    found = checked.issue
    if request.method == "GET":
        form = IssueForm(initial={name: getattr(found, name) for name in IssueForm.base_fields})
        context = {"form": form, "has_picture": bool(checked.record.picture)}
        return render(request, EDITOR, _context(seat, checked) | context)
    data, then = cleaned(IssueForm(request.POST)), request.POST.get("then")
    if not checked.record.picture:
        del data["pictured"]
    try:
        with writing(seat):
            services.edit_issue(seat=seat, issue_id=issue_id, **data)
            if then in ("publish", "anyway"):
                services.publish_issue(seat=seat, issue_id=issue_id, anyway=then == "anyway")
    except Stale:
        if not is_htmx(request):
            raise
        theirs = issue_for(seat, issue_id)
        context = {
            "form": IssueForm(initial=data | {"version": theirs.issue.version}),
            "has_picture": bool(theirs.record.picture),
            "conflict": True,
        }
        return render(request, f"{EDITOR}#editor", _context(seat, theirs) | context)
    return done(request, found.get_absolute_url() if then else _editor_of(found))


@require_POST
def redraft_issue(request: HttpRequest, issue_id: UUID) -> HttpResponse:
    seat, _ = issue_at(request, issue_id)
    version = request.POST.get("version")
    found = services.redraft_issue(seat=seat, issue_id=issue_id, version=version)
    return done(request, _editor_of(found))


@require_POST
def withdraw_issue(request: HttpRequest, issue_id: UUID) -> HttpResponse:
    seat, _ = issue_at(request, issue_id)
    services.withdraw_issue(seat=seat, issue_id=issue_id)
    return done(request, reverse("issues", args=[seat.campaign.pk]))
