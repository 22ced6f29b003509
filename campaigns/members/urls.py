from django.urls import include, path

from campaigns.members import api, views

pages = [
    path("members/", views.members, name="members"),
    path("members/<uuid:member_id>/role/", views.set_role, name="member-role"),
    path("members/<uuid:member_id>/hand-over/", views.hand_over, name="hand-over-campaign"),
    path("members/<uuid:member_id>/remove/", views.remove, name="remove-member"),
    path("members/<uuid:member_id>/view-as/", views.view_as, name="view-as"),
    path("leave/", views.leave, name="leave-campaign"),
]

in_api = [
    path("members/<uuid:member_id>/", api.MemberView.as_view(), name="api-member"),
    path(
        "members/<uuid:member_id>/hand-over/",
        api.HandOverView.as_view(),
        name="api-hand-over-campaign",
    ),
    path("leave/", api.LeaveView.as_view(), name="api-leave"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/", include(pages)),
    path("api/v1/campaigns/<uuid:campaign_id>/", include(in_api)),
    path("stop-viewing/", views.stop_viewing, name="stop-viewing"),
]
