from django.urls import include, path

from uhweb.sharing import api, guest_views, views

for_guests = [
    path("", guest_views.shared, name="shared"),
    path("<uuid:character_id>/", guest_views.sheet, name="shared-sheet"),
    path("<uuid:character_id>/portrait/", guest_views.portrait, name="shared-portrait"),
    path("stream/", guest_views.stream, name="shared-stream"),
    path("revision/", guest_views.revision, name="shared-revision"),
]

in_api = [
    path("", api.LinksView.as_view(), name="api-share-links"),
    path("<uuid:link_id>/", api.LinkView.as_view(), name="api-share-link"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/links/", views.share_roster, name="share-links"),
    path("campaigns/<uuid:campaign_id>/links/<uuid:link_id>/", views.revoke, name="revoke-link"),
    path("characters/<uuid:character_id>/share/", views.share_sheet, name="share-sheet"),
    path("shared/<slug:code>/", include(for_guests)),
    path("api/v1/campaigns/<uuid:campaign_id>/links/", include(in_api)),
]
