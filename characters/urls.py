"""Each feature routes its own pages and its own part of the API."""

from django.urls import include, path

urlpatterns = [
    path("", include("characters.advancement.urls")),
    path("", include("characters.api.urls")),
    path("", include("characters.attendance.urls")),
    path("", include("characters.builder.urls")),
    path("", include("characters.calls.urls")),
    path("", include("characters.custom.urls")),
    path("", include("characters.downtime.urls")),
    path("", include("characters.editor.urls")),
    path("", include("characters.emblems.urls")),
    path("", include("characters.exporting.urls")),
    path("", include("characters.favors.urls")),
    path("", include("characters.health.urls")),
    path("", include("characters.history.urls")),
    path("", include("characters.importing.urls")),
    path("", include("characters.inquiries.urls")),
    path("", include("characters.karma.urls")),
    path("", include("characters.notices.urls")),
    path("", include("characters.popularity.urls")),
    path("", include("characters.portraits.urls")),
    path("", include("characters.powers.urls")),
    path("", include("characters.printing.urls")),
    path("", include("characters.refills.urls")),
    path("", include("characters.resources.urls")),
    path("", include("characters.rolls.urls")),
    path("", include("characters.roster.urls")),
    path("", include("characters.sheet.urls")),
    path("", include("characters.stock.urls")),
    path("", include("characters.stunts.urls")),
]
