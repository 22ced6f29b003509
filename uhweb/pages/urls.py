from django.urls import path

from uhweb.pages import views

urlpatterns = [
    path("", views.home, name="home"),
    path("campaigns/<uuid:campaign_id>/", views.campaign, name="campaign"),
]
