from django.urls import path

from characters.emblems import api, views

urlpatterns = [
    path("credits/", views.credits_page, name="credits"),
    path("characters/<uuid:character_id>/emblem/", views.change_emblem, name="change-emblem"),
    path("api/v1/emblems/", api.ChoicesView.as_view(), name="api-emblems"),
    path(
        "api/v1/characters/<uuid:character_id>/emblem/", api.EmblemView.as_view(), name="api-emblem"
    ),
]
