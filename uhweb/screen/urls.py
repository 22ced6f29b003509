from django.urls import include, path

from uhweb.screen import views

on_screen = [
    path("", views.contents, name="screen"),
    path("calculators/<slug:calculator>/", views.calculator, name="screen-calculator"),
    path("calculators/<slug:calculator>/apply/", views.apply, name="apply-peril"),
    path("<slug:page>/", views.page, name="screen-page"),
]

urlpatterns = [path("campaigns/<uuid:campaign_id>/rules/", include(on_screen))]
