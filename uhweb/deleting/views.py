from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Line, Shape, valid
from campaigns.seats import judge_at
from campaigns.selectors import members
from campaigns.web.actions import cleaned, done, render_panel
from campaigns.web.fields import LineField
from uhweb.deleting.services import delete_campaign


class DeleteForm(forms.Form):
    name = LineField(widget=forms.TextInput({"autocomplete": "off"}))


@require_http_methods(["GET", "POST"])
def delete(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = judge_at(request, campaign_id)
    if request.method == "POST":
        delete_campaign(seat=seat, **cleaned(DeleteForm(request.POST)))
        messages.success(request, f"{seat.campaign.name} is deleted.")
        return done(request, reverse("home"))
    form = DeleteForm(auto_id="delete-%s")
    form.fields["name"].label = f"Type its name: {seat.campaign.name}"
    context = {
        "seat": seat,
        "title": "Delete the campaign",
        "form": form,
        "others": members(seat).exclude(user=seat.user),
        "back": reverse("campaign-settings", args=[campaign_id]),
    }
    return render_panel(request, "campaigns/delete.html", context)


class Deletion(Shape):
    name = Line(help_text="The campaign's name, to show that you mean it.")


class DeleteView(APIView):
    @extend_schema(request=Deletion, responses={204: None})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Erases the campaign for everyone. Each player keeps their heroes. Judge only."""
        delete_campaign(seat=judge_at(request, campaign_id), **valid(Deletion, request.data))
        return Response(status=204)
