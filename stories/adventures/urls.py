from django.urls import include, path

from stories.adventures import api, printing, scene_views, views

ADVENTURE, SCENE, CUE = (
    "adventures/<uuid:adventure_id>/",
    "scenes/<uuid:scene_id>/",
    "cues/<uuid:cue_id>/",
)
LIST = "campaigns/<uuid:campaign_id>/adventures/"

pages = [
    path(LIST, views.adventures, name="adventures"),
    path(ADVENTURE, views.adventure, name="adventure"),
    path(f"{ADVENTURE}edit/", views.edit_adventure, name="edit-adventure"),
    path(f"{ADVENTURE}remove/", views.remove_adventure, name="remove-adventure"),
    path(f"{ADVENTURE}print/", printing.print_adventure, name="print-adventure"),
    path(f"{ADVENTURE}scenes/", views.add_scene, name="add-scene"),
    path(SCENE, scene_views.scene, name="adventure-scene"),
    path(f"{SCENE}edit/", views.edit_scene, name="edit-scene"),
    path(f"{SCENE}move/", views.move_scene, name="move-scene"),
    path(f"{SCENE}remove/", views.remove_scene, name="remove-scene"),
    path(f"{SCENE}status/", scene_views.set_status, name="scene-status"),
    path(f"{SCENE}read-out/", scene_views.read_out, name="read-out"),
    path(f"{SCENE}fight/", scene_views.add_fight, name="add-scene-fight"),
    path(f"{SCENE}fight/open/", scene_views.open_fight, name="open-scene-fight"),
    path(f"{SCENE}cues/<slug:cue_kind>/", scene_views.add_cue, name="add-cue"),
    path(CUE, scene_views.edit_cue, name="cue"),
    path(f"{CUE}play/", scene_views.play_cue, name="play-cue"),
    path(f"{CUE}move/", scene_views.move_cue, name="move-cue"),
    path(f"{CUE}remove/", scene_views.remove_cue, name="remove-cue"),
]

in_api = [
    path(LIST, api.AdventuresView.as_view(), name="api-adventures"),
    path(ADVENTURE, api.AdventureView.as_view(), name="api-adventure"),
    path(f"{ADVENTURE}scenes/", api.ScenesView.as_view(), name="api-scenes"),
    path(SCENE, api.SceneView.as_view(), name="api-scene"),
    path(f"{SCENE}move/", api.MoveSceneView.as_view(), name="api-move-scene"),
    path(f"{SCENE}status/", api.SceneStatusView.as_view(), name="api-scene-status"),
    path(f"{SCENE}read-out/", api.ReadOutView.as_view(), name="api-read-out"),
    path(f"{SCENE}fight/", api.SceneFightView.as_view(), name="api-add-scene-fight"),
    path(f"{SCENE}fight/open/", api.OpenFightView.as_view(), name="api-open-scene-fight"),
    path(f"{SCENE}cues/", api.CuesView.as_view(), name="api-cues"),
    path(CUE, api.CueView.as_view(), name="api-cue"),
    path(f"{CUE}move/", api.MoveCueView.as_view(), name="api-move-cue"),
    path(f"{CUE}play/", api.PlayCueView.as_view(), name="api-play-cue"),
]

urlpatterns = [*pages, path("api/v1/", include(in_api))]
