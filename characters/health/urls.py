from django.urls import include, path

from characters.health import api, views

api_on_character = [
    path(f"{route}/", api.treatment_view(route).as_view(), name=f"api-character-{route}")
    for route in api.ROUTES
]

urlpatterns = [
    path("characters/<uuid:character_id>/health/", views.health, name="character-health"),
    path("api/v1/characters/<uuid:character_id>/", include(api_on_character)),
]
