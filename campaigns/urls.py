from django.urls import include, path

from campaigns import views
from campaigns.jobs import views as jobs
from campaigns.live import views as live

in_campaign = [
    path("settings/", views.campaign_settings, name="campaign-settings"),
    path("archive/", views.archive, name="archive-campaign"),
    path("undo/", views.undo_entry, name="undo"),
    path("redo/", views.redo_entry, name="redo"),
    path("stream/", live.stream, name="stream"),
    path("revision/", live.revision, name="revision"),
]

urlpatterns = [
    path("", include("campaigns.members.urls")),
    path("progress/", jobs.progress, name="job-progress"),
    path("campaigns/new/", views.new_campaign, name="new-campaign"),
    path("campaigns/<uuid:campaign_id>/", include(in_campaign)),
]
