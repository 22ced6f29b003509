from django.urls import include, path

from stories.world import api, views

pages = [
    path("campaigns/<uuid:campaign_id>/world/", views.world, name="world"),
    path("campaigns/<uuid:campaign_id>/world/new/", views.new_entry, name="new-world-entry"),
    path("world/<uuid:world_id>/", views.entry, name="world-entry"),
    path("world/<uuid:world_id>/edit/", views.edit_entry, name="edit-world-entry"),
    path("world/<uuid:world_id>/share/", views.share_entry, name="share-world-entry"),
    path("world/<uuid:world_id>/close/", views.close_lead, name="close-lead"),
    path("world/<uuid:world_id>/remove/", views.remove_entry, name="remove-world-entry"),
    path("world/<uuid:world_id>/notes/", views.add_remark, name="add-remark"),
    path("lead-notes/<uuid:remark_id>/", views.remark, name="remark"),
]

in_api = [
    path("campaigns/<uuid:campaign_id>/world/", api.WorldView.as_view(), name="api-world"),
    path("world/<uuid:world_id>/", api.WorldEntryView.as_view(), name="api-world-entry"),
    path(
        "world/<uuid:world_id>/picture/", api.WorldPictureView.as_view(), name="api-world-picture"
    ),
    path("world/<uuid:world_id>/notes/", api.RemarksView.as_view(), name="api-remarks"),
    path("lead-notes/<uuid:remark_id>/", api.RemarkView.as_view(), name="api-remark"),
]

urlpatterns = [*pages, path("api/v1/", include(in_api))]
