from django.urls import path

from characters.roster import views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/roster/", views.roster, name="roster"),
    path("characters/<uuid:character_id>/labels/", views.labels, name="labels"),
]
