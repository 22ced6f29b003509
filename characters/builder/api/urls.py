from django.urls import include, path

from characters.builder.api import views

on_draft = [
    path("", views.DraftView.as_view(), name="api-draft"),
    path("finish/", views.FinishView.as_view(), name="api-finish-draft"),
    *(
        path(f"{route}/", views.dice_view(route).as_view(), name=f"api-draft-{route}")
        for route in views.DICE_ROUTES
    ),
]

in_campaign = [
    path("characters/generate/", views.GenerateView.as_view(), name="api-generate"),
    path("drafts/", views.NewDraftView.as_view(), name="api-new-draft"),
]

on_character = [
    path("record/", views.RecordView.as_view(), name="api-creation-record"),
    path("bring/", views.BringView.as_view(), name="api-bring"),
]

urlpatterns = [
    path("campaigns/personal/", views.PersonalCampaignView.as_view(), name="api-personal"),
    path("campaigns/<uuid:campaign_id>/", include(in_campaign)),
    path("characters/<uuid:character_id>/", include(on_character)),
    path("drafts/", views.DraftsView.as_view(), name="api-drafts"),
    path("drafts/<uuid:draft_id>/", include(on_draft)),
]
