from django.urls import path

from characters.powers import api, views

urlpatterns = [
    path("characters/<uuid:character_id>/use/<str:key>/", views.use, name="use-power"),
    path("api/v1/characters/<uuid:character_id>/uses/", api.UsesView.as_view(), name="api-uses"),
]
