from django.urls import path

from characters.downtime import api, views

urlpatterns = [
    path("characters/<uuid:character_id>/care/", views.care, name="medical-care"),
    path("api/v1/characters/<uuid:character_id>/care/", api.CareView.as_view(), name="api-care"),
]
