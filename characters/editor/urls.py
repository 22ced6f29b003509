from django.urls import include, path

from characters.editor import picker, views

in_campaign = [
    path("editor/search/", picker.search, name="editor-search"),
    path("editor/row/", picker.new_row, name="editor-row"),
]

on_character = [
    path("edit/", views.edit_character, name="edit-character"),
    path("edit/preview/", views.preview_edit, name="preview-edit"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/", include(in_campaign)),
    path("characters/<uuid:character_id>/", include(on_character)),
]
