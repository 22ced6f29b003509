from django.urls import path

from characters.favors import api, views

urlpatterns = [
    path("characters/<uuid:character_id>/favor/", views.favor, name="favor"),
    path(
        "api/v1/characters/<uuid:character_id>/favors/", api.FavorsView.as_view(), name="api-favors"
    ),
]
