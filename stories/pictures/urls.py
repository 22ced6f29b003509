from django.urls import path

from stories.pictures.views import picture

urlpatterns = [
    path(
        "campaigns/<uuid:campaign_id>/pictures/<slug:kind>/<uuid:row_id>/<slug:digest>/",
        picture,
        name="story-picture",
    ),
]
