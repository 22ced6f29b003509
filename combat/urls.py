from django.urls import include, path

from combat.awards.views import awards, ending, totals
from combat.differences.views import difference
from combat.drawn_maps.views import use_drawn
from combat.encounters import views as encounters
from combat.maps import views as maps
from combat.notes.views import notes
from combat.odds.views import odds
from combat.pace import views as pace
from combat.tracker import combatant_views as combatant
from combat.tracker import views as tracker

in_campaign = [
    path("", encounters.encounters, name="encounters"),
    path("new/", encounters.new_encounter, name="new-encounter"),
]

on_encounter = [
    path("", tracker.tracker, name="tracker"),
    path("next/", tracker.next_step, name="next"),
    path("act/", tracker.act, name="act"),
    path("act/odds/", tracker.act_odds, name="act-odds"),
    path("play-foes/", pace.play_foes, name="play-foes"),
    path("pace/", pace.pace, name="pace"),
    path("wait/", tracker.wait, name="wait"),
    path("declare/", tracker.declare, name="declare"),
    path("answer/", tracker.answer, name="answer"),
    path("treat/", tracker.treat_many, name="treat-many"),
    path("clear-area/", tracker.clear_area, name="clear-area"),
    path("finish/", tracker.finish, name="finish"),
    path("odds/", odds, name="odds"),
    path("awards/", awards, name="fight-awards"),
    path("ending/", ending, name="ending"),
    path("ending/totals/", totals, name="ending-totals"),
    path("map/", maps.set_up, name="map"),
    path("map/drawn/", use_drawn, name="drawn-map"),
    path("map/areas/", maps.mark_areas, name="map-areas"),
    path("map/picture/", maps.change_picture, name="change-map-picture"),
    path("map/picture/<slug:digest>/", maps.picture, name="map-picture"),
    path("add/", encounters.add, name="add-combatants"),
    path("notes/", notes, name="encounter-notes"),
    path("procedure/", encounters.procedure, name="procedure"),
    path("status/", encounters.status, name="encounter-status"),
    path("duplicate/", encounters.duplicate, name="duplicate-encounter"),
    path("discard/", encounters.discard, name="discard-encounter"),
]

on_combatant = [
    path("", combatant.combatant, name="combatant"),
    path("act/", combatant.action_panel, name="action-panel"),
    path("treat/", combatant.treat, name="treat"),
    path("switch-group/", combatant.switch_group, name="switch-group"),
    path("release/", combatant.release, name="release"),
    path("cling/", combatant.cling, name="cling"),
    path("order/", combatant.order, name="combatant-order"),
    path("habits/", combatant.habits, name="habits"),
    path("stage/", combatant.stage, name="stage"),
    path("plight/", encounters.plight, name="plight"),
    path("difference/", difference, name="copy-difference"),
    path("token/", maps.move, name="move-token"),
    path("token/slam/", maps.slam, name="slam-token"),
    path("remove/", combatant.remove, name="remove-combatant"),
]

urlpatterns = [
    path("", include("combat.scenes.urls")),
    path("campaigns/<uuid:campaign_id>/encounters/", include(in_campaign)),
    path("encounters/<uuid:encounter_id>/", include(on_encounter)),
    path("combatants/<uuid:combatant_id>/", include(on_combatant)),
    path(
        "table/<slug:code>/maps/<uuid:encounter_id>/<slug:digest>/",
        maps.table_picture,
        name="table-map-picture",
    ),
]
