from django.urls import path

from characters.refills import api, views

urlpatterns = [
    path("characters/<uuid:character_id>/refill/", views.refill, name="refill"),
    path(
        "api/v1/characters/<uuid:character_id>/refill/", api.RefillView.as_view(), name="api-refill"
    ),
]
