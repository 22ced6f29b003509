from django.urls import include, path

from characters.custom import api, views

in_campaign = [
    path("editor/effect/", views.effect, name="editor-effect"),
    path("editor/similar/", views.similar, name="editor-similar"),
    path("entries/", views.entries, name="custom-entries"),
    path("entries/<uuid:entry_id>/remove/", views.remove, name="remove-custom-entry"),
]

api_in_campaign = [
    path("entries/", api.EntriesView.as_view(), name="api-custom-entries"),
    path("entries/<uuid:entry_id>/", api.EntryView.as_view(), name="api-custom-entry"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/", include(in_campaign)),
    path("api/v1/campaigns/<uuid:campaign_id>/", include(api_in_campaign)),
]
