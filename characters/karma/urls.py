"""The pages for Karma, advancement, stunts, Resources and favors."""

from django.urls import include, path

from characters.advancement import views as advancement
from characters.favors import views as favors
from characters.karma import pool_views
from characters.karma import views as karma
from characters.resources import views as resources
from characters.stunts import views as stunts

on_character = [
    path("ledger/", karma.ledger, name="ledger"),
    path("villain/", karma.villain, name="villain"),
    path("pool/found/", pool_views.found_pool, name="found-pool"),
    path("pool/join/", pool_views.join_pool, name="join-pool"),
    path("pool/leave/", pool_views.leave_pool, name="leave-pool"),
    path("pool/rule/", pool_views.pool_rule, name="pool-rule"),
    path("pool/give/", pool_views.give_to_pool, name="give-to-pool"),
    path("pool/draw/", pool_views.ask_to_draw, name="ask-to-draw"),
    path("pool/draw/decide/", pool_views.decide_draw, name="decide-draw"),
    path("advancement/", advancement.advancement, name="advancement"),
    path("advancement/pool/", karma.set_aside, name="set-aside"),
    path("advancement/<uuid:request_id>/decide/", advancement.decide, name="decide-advancement"),
    path(
        "advancement/<uuid:request_id>/withdraw/", advancement.withdraw, name="withdraw-advancement"
    ),
    path("advance/<slug:key>/", advancement.advance, name="advance"),
    path("stunts/", stunts.stunts, name="stunts"),
    path("stunts/<uuid:stunt_id>/decide/", stunts.decide, name="decide-stunt"),
    path("stunts/<uuid:stunt_id>/drop/", stunts.drop, name="drop-stunt"),
    path("stunts/<uuid:stunt_id>/try/", stunts.attempt, name="try-stunt"),
    path("resources/", resources.resources, name="resources"),
    path("buy/", resources.buy, name="buy"),
    path("loans/<uuid:loan_id>/pay/", resources.pay, name="pay-loan"),
    path("loans/<uuid:loan_id>/rule/", resources.rule_on_loan, name="rule-on-loan"),
    path("favor/", favors.favor, name="favor"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/karma/", karma.team, name="team-karma"),
    path("campaigns/<uuid:campaign_id>/karma/award/", karma.award, name="award"),
    path("characters/<uuid:character_id>/", include(on_character)),
]
