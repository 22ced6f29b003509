from django.urls import path

from characters.attendance import api, views

urlpatterns = [
    path("characters/<uuid:character_id>/here/", views.here_tonight, name="here-tonight"),
    path(
        "api/v1/characters/<uuid:character_id>/here/",
        api.HereTonightView.as_view(),
        name="api-here-tonight",
    ),
]
