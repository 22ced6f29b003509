from django.urls import include, path

from stories.search import api, views

pages = [
    path("search/", views.search, name="search"),
    path("names/", views.names, name="names"),
]

in_api = [
    path("search/", api.CampaignSearchView.as_view(), name="api-search"),
    path("mentions/<uuid:row_id>/", api.MentionsView.as_view(), name="api-mentions"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/", include(pages)),
    path("api/v1/campaigns/<uuid:campaign_id>/", include(in_api)),
]
