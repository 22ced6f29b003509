from django.urls import include, path

from characters.stunts import api, views

on_character = [
    path("stunts/", views.stunts, name="stunts"),
    path("stunts/<uuid:stunt_id>/decide/", views.decide, name="decide-stunt"),
    path("stunts/<uuid:stunt_id>/drop/", views.drop, name="drop-stunt"),
    path("stunts/<uuid:stunt_id>/try/", views.attempt, name="try-stunt"),
]

api_on_character = [
    path("stunts/", api.StuntsView.as_view(), name="api-stunts"),
    path("stunts/<uuid:stunt_id>/", api.StuntView.as_view(), name="api-stunt"),
    path("stunts/<uuid:stunt_id>/attempts/", api.AttemptsView.as_view(), name="api-try-stunt"),
]

urlpatterns = [
    path("characters/<uuid:character_id>/", include(on_character)),
    path("api/v1/characters/<uuid:character_id>/", include(api_on_character)),
]
