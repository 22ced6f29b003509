from django.urls import include, path

from characters.rolls import api, views

on_character = [
    path("roll/<slug:key>/", views.roll, name="roll"),
    path("roll/<slug:key>/odds/", views.roll_odds, name="roll-odds"),
    path("spend-karma/", views.spend_karma, name="spend-karma"),
]

api_on_character = [
    path("rolls/", api.RollsView.as_view(), name="api-rolls"),
    path("rolls/karma/", api.SpendKarmaView.as_view(), name="api-spend-karma"),
]

urlpatterns = [
    path("characters/<uuid:character_id>/", include(on_character)),
    path("api/v1/characters/<uuid:character_id>/", include(api_on_character)),
]
