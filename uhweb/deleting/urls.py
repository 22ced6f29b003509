from django.urls import path

from uhweb.deleting import views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/delete/", views.delete, name="delete-campaign"),
    path(
        "api/v1/campaigns/<uuid:campaign_id>/delete/",
        views.DeleteView.as_view(),
        name="api-delete-campaign",
    ),
]
