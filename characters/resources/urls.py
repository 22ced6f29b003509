from django.urls import include, path

from characters.resources import api, views

on_character = [
    path("resources/", views.resources, name="resources"),
    path("buy/", views.buy, name="buy"),
    path("loans/<uuid:loan_id>/pay/", views.pay, name="pay-loan"),
    path("loans/<uuid:loan_id>/rule/", views.rule_on_loan, name="rule-on-loan"),
]

api_on_character = [
    path("resources/", api.ResourcesView.as_view(), name="api-resources"),
    path("purchases/", api.PurchasesView.as_view(), name="api-purchases"),
    path("loans/<uuid:loan_id>/", api.LoanView.as_view(), name="api-loan"),
    path("loans/<uuid:loan_id>/payments/", api.PaymentsView.as_view(), name="api-pay-loan"),
]

urlpatterns = [
    path("characters/<uuid:character_id>/", include(on_character)),
    path("api/v1/characters/<uuid:character_id>/", include(api_on_character)),
]
