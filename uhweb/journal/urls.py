from django.urls import path

from uhweb.journal import api, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/journal/", views.journal, name="journal"),
    path(
        "api/v1/campaigns/<uuid:campaign_id>/journal/",
        api.JournalView.as_view(),
        name="api-journal",
    ),
]
