from django.urls import path

from characters.exporting import api, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/roster/export/", views.roster, name="export-roster"),
    path("characters/<uuid:character_id>/export/", views.character, name="export-character"),
    path(
        "api/v1/campaigns/<uuid:campaign_id>/characters/export/",
        api.RosterView.as_view(),
        name="api-export-roster",
    ),
    path(
        "api/v1/characters/<uuid:character_id>/export/",
        api.CharacterView.as_view(),
        name="api-export-character",
    ),
]
