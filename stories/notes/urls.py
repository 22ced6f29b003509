from django.urls import include, path

from stories.notes import api, views

pages = [
    path("campaigns/<uuid:campaign_id>/notes/", views.notes, name="notes"),
    path("campaigns/<uuid:campaign_id>/notes/new/", views.new_note, name="new-note"),
    path("notes/<uuid:note_id>/", views.note, name="note"),
    path("notes/<uuid:note_id>/edit/", views.edit_note, name="edit-note"),
    path("notes/<uuid:note_id>/share/", views.share_note, name="share-note"),
    path("notes/<uuid:note_id>/remove/", views.remove_note, name="remove-note"),
]

in_api = [
    path("campaigns/<uuid:campaign_id>/notes/", api.NotesView.as_view(), name="api-notes"),
    path("notes/<uuid:note_id>/", api.NoteView.as_view(), name="api-note"),
    path("notes/<uuid:note_id>/share/", api.ShareNoteView.as_view(), name="api-share-note"),
    path("notes/<uuid:note_id>/picture/", api.NotePictureView.as_view(), name="api-note-picture"),
]

urlpatterns = [*pages, path("api/v1/", include(in_api))]
