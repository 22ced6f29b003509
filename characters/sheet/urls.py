from django.urls import include, path

from characters.sheet import keeping, views

on_character = [
    path("", views.sheet, name="sheet"),
    path("form/", keeping.change_form, name="change-form"),
    path("duplicate/", keeping.duplicate, name="duplicate-character"),
    path("hand-over/", keeping.hand_over, name="hand-over"),
    path("end-loan/", keeping.end_loan, name="end-loan"),
    path("visibility/", keeping.visibility, name="character-visibility"),
    path("archive/", keeping.archive, name="archive-character"),
    path("offer/", keeping.offer, name="offer-character"),
    path("claim/", keeping.claim, name="claim-character"),
]

urlpatterns = [
    path("characters/<uuid:character_id>/", include(on_character)),
]
