from django.urls import include, path

from campaigns.invitations import api

in_campaign = [
    path("", api.InvitationsView.as_view(), name="api-invitations"),
    path("<uuid:invitation_id>/", api.InvitationView.as_view(), name="api-invitation"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/invitations/", include(in_campaign)),
    path("invitations/<slug:code>/accept/", api.AcceptView.as_view(), name="api-accept-invitation"),
]
