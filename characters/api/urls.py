from django.urls import include, path

from characters.api import keeping, labels, views

api_on_character = [
    path("", views.CharacterView.as_view(), name="api-character"),
    path("unarchive/", views.UnarchiveView.as_view(), name="api-unarchive"),
    path("reveal/", views.RevealView.as_view(), name="api-reveal"),
    path("offer/", views.OfferView.as_view(), name="api-offer"),
    path("claim/", views.ClaimView.as_view(), name="api-claim"),
    path("form/", keeping.FormView.as_view(), name="api-change-form"),
    path("duplicate/", keeping.DuplicateView.as_view(), name="api-duplicate"),
    path("hand-over/", keeping.HandOverView.as_view(), name="api-hand-over"),
    path("end-loan/", keeping.EndLoanView.as_view(), name="api-end-loan"),
    path("labels/", labels.LabelsView.as_view(), name="api-labels"),
    path("karma/", views.KarmaView.as_view(), name="api-karma"),
]

urlpatterns = [
    path(
        "api/v1/campaigns/<uuid:campaign_id>/characters/",
        views.CharactersView.as_view(),
        name="api-characters",
    ),
    path("api/v1/characters/<uuid:character_id>/", include(api_on_character)),
]
