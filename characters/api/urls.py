from django.urls import include, path

from characters.api import keeping, views
from characters.custom import api as custom
from characters.health import api as health
from characters.history import api as history
from characters.portraits import api as portraits
from characters.rolls import api as rolls
from characters.stock import api as stock

on_character = [
    path("", views.CharacterView.as_view(), name="api-character"),
    path("unarchive/", views.UnarchiveView.as_view(), name="api-unarchive"),
    path("reveal/", views.RevealView.as_view(), name="api-reveal"),
    path("offer/", views.OfferView.as_view(), name="api-offer"),
    path("claim/", views.ClaimView.as_view(), name="api-claim"),
    path("form/", keeping.FormView.as_view(), name="api-change-form"),
    path("duplicate/", keeping.DuplicateView.as_view(), name="api-duplicate"),
    path("hand-over/", keeping.HandOverView.as_view(), name="api-hand-over"),
    path("end-loan/", keeping.EndLoanView.as_view(), name="api-end-loan"),
    path("history/", history.HistoryView.as_view(), name="api-character-history"),
    path(
        "history/<uuid:version_id>/restore/",
        history.RestoreView.as_view(),
        name="api-restore-version",
    ),
    path("portrait/", portraits.PortraitView.as_view(), name="api-portrait"),
    path("karma/", views.KarmaView.as_view(), name="api-karma"),
    path("rolls/", rolls.RollsView.as_view(), name="api-rolls"),
    path("rolls/karma/", rolls.SpendKarmaView.as_view(), name="api-spend-karma"),
    *(
        path(f"{route}/", health.treatment_view(route).as_view(), name=f"api-character-{route}")
        for route in health.ROUTES
    ),
]

urlpatterns = [
    path("", include("characters.karma.api_urls")),
    path("campaigns/<uuid:campaign_id>/stock/", stock.StockView.as_view(), name="api-stock"),
    path(
        "campaigns/<uuid:campaign_id>/characters/",
        views.CharactersView.as_view(),
        name="api-characters",
    ),
    path(
        "campaigns/<uuid:campaign_id>/entries/",
        custom.EntriesView.as_view(),
        name="api-custom-entries",
    ),
    path(
        "campaigns/<uuid:campaign_id>/entries/<uuid:entry_id>/",
        custom.EntryView.as_view(),
        name="api-custom-entry",
    ),
    path("characters/<uuid:character_id>/", include(on_character)),
]
