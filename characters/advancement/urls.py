from django.urls import include, path

from characters.advancement import api, views

on_character = [
    path("advancement/", views.advancement, name="advancement"),
    path("advancement/<uuid:request_id>/decide/", views.decide, name="decide-advancement"),
    path("advancement/<uuid:request_id>/withdraw/", views.withdraw, name="withdraw-advancement"),
    path("advance/<slug:key>/", views.advance, name="advance"),
]

api_on_character = [
    path("advancements/", api.AdvancementsView.as_view(), name="api-advancements"),
    path("advancements/<uuid:request_id>/", api.AdvancementView.as_view(), name="api-advancement"),
]

urlpatterns = [
    path("characters/<uuid:character_id>/", include(on_character)),
    path("api/v1/characters/<uuid:character_id>/", include(api_on_character)),
]
