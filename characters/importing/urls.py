from django.urls import include, path

from characters.importing import api, correcting, views

in_campaign = [
    path("import/", views.choose_source, name="import"),
    path("import/preview/", views.preview, name="import-preview"),
    path("import/correct/", correcting.correct_entry, name="correct-import"),
    path("import/discard/", views.discard, name="discard-import"),
]

api_in_campaign = [
    path("characters/import/", api.ImportView.as_view(), name="api-import"),
    path("characters/import/preview/", api.PreviewView.as_view(), name="api-import-preview"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/", include(in_campaign)),
    path("api/v1/campaigns/<uuid:campaign_id>/", include(api_in_campaign)),
]
