from django.urls import path

from characters.printing import views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/cards/", views.cards, name="print-cards"),
    path("characters/<uuid:character_id>/print/", views.sheet, name="print-sheet"),
]
