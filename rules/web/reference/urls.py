from django.urls import path

from rules.web.reference import views

urlpatterns = [
    path("", views.contents, name="rules"),
    path("calculators/<slug:calculator>/", views.calculator, name="rules-calculator"),
    path("<slug:page>/", views.page, name="rules-page"),
]
