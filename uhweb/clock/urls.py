from django.urls import include, path

from uhweb.clock import api, views

pages = [
    path("", views.clock, name="clock"),
    path("preview/", views.preview, name="clock-preview"),
    path("start/", views.start, name="clock-start"),
]

routes = [
    path("", api.ClockView.as_view(), name="api-clock"),
    path("preview/", api.ClockPreviewView.as_view(), name="api-clock-preview"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/clock/", include(pages)),
    path("api/v1/campaigns/<uuid:campaign_id>/clock/", include(routes)),
]
