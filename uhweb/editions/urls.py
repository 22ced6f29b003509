from django.urls import path

from uhweb.editions import api, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/settings/preview/", views.preview, name="edition-preview"),
    path(
        "api/v1/campaigns/<uuid:campaign_id>/edition/preview/",
        api.EditionPreviewView.as_view(),
        name="api-edition-preview",
    ),
]
