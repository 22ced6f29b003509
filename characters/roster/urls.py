from django.urls import path

from characters.roster import api, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/roster/", views.roster, name="roster"),
    path("characters/<uuid:character_id>/labels/", views.labels, name="labels"),
    path(
        "api/v1/characters/<uuid:character_id>/labels/", api.LabelsView.as_view(), name="api-labels"
    ),
]
