from django.urls import include, path

from characters.portraits import api, views

on_character = [
    path("portrait/", views.change_portrait, name="change-portrait"),
    path("portrait/<slug:digest>.webp", views.portrait, name="portrait"),
]

urlpatterns = [
    path("characters/<uuid:character_id>/", include(on_character)),
    path(
        "api/v1/characters/<uuid:character_id>/portrait/",
        api.PortraitView.as_view(),
        name="api-portrait",
    ),
]
