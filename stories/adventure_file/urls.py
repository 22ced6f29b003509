from django.urls import include, path

from stories.adventure_file import views

EXPORT = "adventures/<uuid:adventure_id>/export/"
IMPORT = "campaigns/<uuid:campaign_id>/adventures/import/"

in_api = [
    path(EXPORT, views.DownloadView.as_view(), name="api-export-adventure"),
    path(IMPORT, views.UploadView.as_view(), name="api-import-adventure"),
]

urlpatterns = [
    path(EXPORT, views.download, name="export-adventure"),
    path(IMPORT, views.upload, name="import-adventure"),
    path("api/v1/", include(in_api)),
]
