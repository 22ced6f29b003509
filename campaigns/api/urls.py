from django.urls import include, path

from campaigns.api import views

in_campaign = [
    path("", views.CampaignView.as_view(), name="api-campaign"),
    path("members/", views.MembersView.as_view(), name="api-members"),
    path("undo/", views.UndoView.as_view(), name="api-undo"),
    path("redo/", views.RedoView.as_view(), name="api-redo"),
]

urlpatterns = [
    path("campaigns/", views.CampaignsView.as_view(), name="api-campaigns"),
    path("campaigns/<uuid:campaign_id>/", include(in_campaign)),
]
