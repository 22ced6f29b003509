from django.urls import path

from uhweb.backups import views

urlpatterns = [path("site/backup/", views.download, name="download-backup")]
