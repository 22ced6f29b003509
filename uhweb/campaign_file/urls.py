from django.urls import path

from uhweb.campaign_file import views

urlpatterns = [
    path("campaigns/from-file/", views.upload, name="import-campaign"),
    path("campaigns/<uuid:campaign_id>/file/", views.download, name="export-campaign"),
    path("api/v1/campaigns/from-file/", views.UploadView.as_view(), name="api-import-campaign"),
    path(
        "api/v1/campaigns/<uuid:campaign_id>/file/",
        views.DownloadView.as_view(),
        name="api-export-campaign",
    ),
]
