from django.urls import include, path

from characters.api import views
from characters.health import api as health
from characters.rolls import api as rolls
from characters.stock import api as stock

on_character = [
    path("", views.CharacterView.as_view(), name="api-character"),
    path("unarchive/", views.UnarchiveView.as_view(), name="api-unarchive"),
    path("reveal/", views.RevealView.as_view(), name="api-reveal"),
    path("offer/", views.OfferView.as_view(), name="api-offer"),
    path("claim/", views.ClaimView.as_view(), name="api-claim"),
    path("karma/", views.KarmaView.as_view(), name="api-karma"),
    path("rolls/", rolls.RollsView.as_view(), name="api-rolls"),
    path("rolls/karma/", rolls.SpendKarmaView.as_view(), name="api-spend-karma"),
    *(
        path(f"{route}/", health.treatment_view(route).as_view(), name=f"api-character-{route}")
        for route in health.ROUTES
    ),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/stock/", stock.StockView.as_view(), name="api-stock"),
    path(
        "campaigns/<uuid:campaign_id>/characters/",
        views.CharactersView.as_view(),
        name="api-characters",
    ),
    path("characters/<uuid:character_id>/", include(on_character)),
]
