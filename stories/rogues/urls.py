from django.urls import include, path

from stories.rogues import api, views

pages = [
    path("campaigns/<uuid:campaign_id>/rogues/", views.rogues, name="rogues"),
    path("rogues/<uuid:rogue_id>/", views.rogue, name="rogue"),
]

in_api = [
    path("campaigns/<uuid:campaign_id>/rogues/", api.RoguesView.as_view(), name="api-rogues"),
    path("rogues/<uuid:rogue_id>/", api.RogueView.as_view(), name="api-rogue"),
]

urlpatterns = [*pages, path("api/v1/", include(in_api))]
