from django.urls import path

from characters.popularity import api, views

urlpatterns = [
    path("characters/<uuid:character_id>/popularity/", views.popularity, name="popularity"),
    path(
        "api/v1/characters/<uuid:character_id>/popularity/",
        api.PopularityView.as_view(),
        name="api-popularity",
    ),
]
