from django.urls import include, path

from characters.history import api, views

on_character = [
    path("history/", views.history, name="character-history"),
    path("history/<uuid:version_id>/restore/", views.restore, name="restore-version"),
]

api_on_character = [
    path("history/", api.HistoryView.as_view(), name="api-character-history"),
    path(
        "history/<uuid:version_id>/restore/", api.RestoreView.as_view(), name="api-restore-version"
    ),
]

urlpatterns = [
    path("characters/<uuid:character_id>/", include(on_character)),
    path("api/v1/characters/<uuid:character_id>/", include(api_on_character)),
]
