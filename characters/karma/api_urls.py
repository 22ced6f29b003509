from django.urls import include, path

from characters.advancement import api as advancement
from characters.favors.api import FavorsView
from characters.karma import api, pool_api
from characters.resources import api as resources
from characters.stunts import api as stunts

in_campaign = [
    path("awards/", api.AwardsView.as_view(), name="api-awards"),
    path("pools/", pool_api.PoolsView.as_view(), name="api-pools"),
    path("waiting/", api.WaitingView.as_view(), name="api-waiting"),
]

on_character = [
    path("ledger/", api.LedgerView.as_view(), name="api-ledger"),
    path("standing/", pool_api.StandingView.as_view(), name="api-standing"),
    path("advancement-pool/", pool_api.SavingsView.as_view(), name="api-set-aside"),
    path("pool/", pool_api.PoolView.as_view(), name="api-pool"),
    path("pool/gifts/", pool_api.GiftsView.as_view(), name="api-pool-gifts"),
    path("pool/draw/", pool_api.DrawView.as_view(), name="api-pool-draw"),
    path("advancements/", advancement.AdvancementsView.as_view(), name="api-advancements"),
    path(
        "advancements/<uuid:request_id>/",
        advancement.AdvancementView.as_view(),
        name="api-advancement",
    ),
    path("stunts/", stunts.StuntsView.as_view(), name="api-stunts"),
    path("stunts/<uuid:stunt_id>/", stunts.StuntView.as_view(), name="api-stunt"),
    path("stunts/<uuid:stunt_id>/attempts/", stunts.AttemptsView.as_view(), name="api-try-stunt"),
    path("resources/", resources.ResourcesView.as_view(), name="api-resources"),
    path("purchases/", resources.PurchasesView.as_view(), name="api-purchases"),
    path("loans/<uuid:loan_id>/", resources.LoanView.as_view(), name="api-loan"),
    path("loans/<uuid:loan_id>/payments/", resources.PaymentsView.as_view(), name="api-pay-loan"),
    path("favors/", FavorsView.as_view(), name="api-favors"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/", include(in_campaign)),
    path("characters/<uuid:character_id>/", include(on_character)),
]
