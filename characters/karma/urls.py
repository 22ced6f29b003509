from django.urls import include, path

from characters.karma import api, pool_api, pool_views, views

in_campaign = [
    path("karma/", views.team, name="team-karma"),
    path("karma/award/", views.award, name="award"),
]

on_character = [
    path("karma/", views.karma, name="character-karma"),
    path("ledger/", views.ledger, name="ledger"),
    path("villain/", views.villain, name="villain"),
    path("pool/found/", pool_views.found_pool, name="found-pool"),
    path("pool/join/", pool_views.join_pool, name="join-pool"),
    path("pool/leave/", pool_views.leave_pool, name="leave-pool"),
    path("pool/rule/", pool_views.pool_rule, name="pool-rule"),
    path("pool/give/", pool_views.give_to_pool, name="give-to-pool"),
    path("pool/draw/", pool_views.ask_to_draw, name="ask-to-draw"),
    path("pool/draw/decide/", pool_views.decide_draw, name="decide-draw"),
    path("advancement/pool/", views.set_aside, name="set-aside"),
]

api_in_campaign = [
    path("awards/", api.AwardsView.as_view(), name="api-awards"),
    path("pools/", pool_api.PoolsView.as_view(), name="api-pools"),
    path("waiting/", api.WaitingView.as_view(), name="api-waiting"),
]

api_on_character = [
    path("ledger/", api.LedgerView.as_view(), name="api-ledger"),
    path("standing/", pool_api.StandingView.as_view(), name="api-standing"),
    path("advancement-pool/", pool_api.SavingsView.as_view(), name="api-set-aside"),
    path("pool/", pool_api.PoolView.as_view(), name="api-pool"),
    path("pool/gifts/", pool_api.GiftsView.as_view(), name="api-pool-gifts"),
    path("pool/draw/", pool_api.DrawView.as_view(), name="api-pool-draw"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/", include(in_campaign)),
    path("characters/<uuid:character_id>/", include(on_character)),
    path("api/v1/campaigns/<uuid:campaign_id>/", include(api_in_campaign)),
    path("api/v1/characters/<uuid:character_id>/", include(api_on_character)),
]
