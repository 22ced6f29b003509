from django.urls import path

from uhweb.screen import api

urlpatterns = [
    path(
        "characters/<uuid:character_id>/calculators/<slug:calculator>/",
        api.FilledCalculatorView.as_view(),
        name="api-character-calculator",
    ),
    path("encounters/<uuid:encounter_id>/perils/", api.PerilView.as_view(), name="api-peril"),
]
