from django.urls import include, path

from characters.exporting import api as export_api
from characters.exporting import views as export
from characters.importing import api, views

in_campaign = [
    path("import/", views.choose_source, name="import"),
    path("import/preview/", views.preview, name="import-preview"),
    path("import/discard/", views.discard, name="discard-import"),
    path("roster/export/", export.roster, name="export-roster"),
]

api_in_campaign = [
    path("import/", api.ImportView.as_view(), name="api-import"),
    path("import/preview/", api.PreviewView.as_view(), name="api-import-preview"),
    path("export/", export_api.RosterView.as_view(), name="api-export-roster"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/", include(in_campaign)),
    path("characters/<uuid:character_id>/export/", export.character, name="export-character"),
    path("api/v1/campaigns/<uuid:campaign_id>/characters/", include(api_in_campaign)),
    path(
        "api/v1/characters/<uuid:character_id>/export/",
        export_api.CharacterView.as_view(),
        name="api-export-character",
    ),
]
