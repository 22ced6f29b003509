from django.urls import path

from combat.pace.api import PaceView, PlayFoesView

urlpatterns = [
    path("encounters/<uuid:encounter_id>/play-foes/", PlayFoesView.as_view(), name="api-play-foes"),
    path("encounters/<uuid:encounter_id>/pace/", PaceView.as_view(), name="api-pace"),
]
