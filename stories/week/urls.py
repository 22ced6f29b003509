from django.urls import include, path

from stories.week import api, views

in_api = [
    path("campaigns/<uuid:campaign_id>/week/", api.WeeksView.as_view(), name="api-weeks"),
    path("characters/<uuid:character_id>/week/", api.WeekView.as_view(), name="api-week"),
]

urlpatterns = [
    path("characters/<uuid:character_id>/week/", views.week, name="week"),
    path("api/v1/", include(in_api)),
]
