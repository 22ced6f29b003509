from django.urls import include, path

from characters.health.api import ROUTES
from combat.api import attacks, crowds, encounters, powers, scenes, steps
from combat.awards.api import EarningsView, FightAwardsView
from combat.differences.api import DifferenceView
from combat.drawn_maps.api import DrawnMapView
from combat.maps import api as maps
from combat.notes.api import SceneNotesView
from combat.odds.api import OddsView
from combat.scenes.making import MAKERS

on_encounter = [
    path("", encounters.EncounterView.as_view(), name="api-encounter"),
    path("duplicate/", encounters.DuplicateView.as_view(), name="api-duplicate-encounter"),
    path("combatants/", encounters.CombatantsView.as_view(), name="api-combatants"),
    path("crowds/", crowds.CrowdsView.as_view(), name="api-crowds"),
    path("attacks/", attacks.AttacksView.as_view(), name="api-attacks"),
    path("powers/", powers.PowersView.as_view(), name="api-powers-use"),
    path("rescues/", scenes.RescuesView.as_view(), name="api-rescues"),
    *(path(f"{kind}/", scenes.adding_view(kind).as_view(), name=f"api-{kind}") for kind in MAKERS),
    path("odds/", OddsView.as_view(), name="api-odds"),
    path("awards/", FightAwardsView.as_view(), name="api-fight-awards"),
    path("earnings/", EarningsView.as_view(), name="api-earnings"),
    path("map/", maps.MapView.as_view(), name="api-map"),
    path("map/drawn/", DrawnMapView.as_view(), name="api-drawn-map"),
    path("notes/", SceneNotesView.as_view(), name="api-encounter-notes"),
    path("map/areas/", maps.AreasView.as_view(), name="api-map-areas"),
    path("map/picture/", maps.MapPictureView.as_view(), name="api-map-picture"),
    path("answer/", attacks.AnswerView.as_view(), name="api-answer"),
    *(
        path(f"{route}/", steps.step_view(step).as_view(), name=f"api-{route}")
        for route, step in steps.STEPS.items()
    ),
]

on_combatant = [
    path("", encounters.CombatantView.as_view(), name="api-combatant"),
    path("plight/", crowds.PlightView.as_view(), name="api-plight"),
    path("difference/", DifferenceView.as_view(), name="api-copy-difference"),
    path("token/", maps.MapTokenView.as_view(), name="api-move-token"),
    path("token/slam/", maps.SlamView.as_view(), name="api-slam-token"),
    *(
        path(f"{route}/", steps.treatment_view(route).as_view(), name=f"api-combatant-{route}")
        for route in ROUTES
    ),
]

urlpatterns = [
    path(
        "campaigns/<uuid:campaign_id>/encounters/",
        encounters.EncountersView.as_view(),
        name="api-encounters",
    ),
    path("encounters/<uuid:encounter_id>/", include(on_encounter)),
    path("combatants/<uuid:combatant_id>/", include(on_combatant)),
    path("props/<uuid:prop_id>/", scenes.PropView.as_view(), name="api-prop"),
    path("props/<uuid:prop_id>/crash/", scenes.CrashView.as_view(), name="api-crash"),
]
