from django.urls import include, path

from characters.builder import dice_views, sheet_views, views

on_draft = [
    path("", views.open_draft, name="draft"),
    path("discard/", views.discard, name="discard-draft"),
    path("steps/<slug:step>/", dice_views.step, name="draft-step"),
    path("roll/", dice_views.roll, name="draft-roll"),
    path("reroll/", dice_views.reroll, name="draft-reroll"),
    path("roll-step/", dice_views.roll_step, name="draft-roll-step"),
    path("choose/", dice_views.choose, name="draft-choose"),
    path("origin/", dice_views.choose_origin, name="draft-origin"),
    path("fill-step/", dice_views.fill_step, name="draft-fill-step"),
    path("fill/", dice_views.fill_rest, name="draft-fill"),
    path("another/", dice_views.roll_another, name="draft-another"),
    path("finish/", dice_views.finish, name="finish-draft"),
    path("save/", sheet_views.save, name="save-draft"),
    path("preview/", sheet_views.preview, name="preview-draft"),
]

urlpatterns = [
    path("heroes/new/", views.new_personal_hero, name="new-personal-hero"),
    path("campaigns/<uuid:campaign_id>/heroes/new/", views.new_hero, name="new-hero"),
    path("characters/<uuid:character_id>/record/", views.record, name="creation-record"),
    path("characters/<uuid:character_id>/bring/", views.bring, name="bring-character"),
    path("drafts/<uuid:draft_id>/", include(on_draft)),
    path("api/v1/", include("characters.builder.api.urls")),
]
