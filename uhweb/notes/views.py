from stories.notes.views import (
    NOTES_ON_A_PAGE,
    EditNoteForm,
    NewNoteForm,
    NoteForm,
    edit_note,
    new_note,
    note,
    notes,
    remove_note,
    share_note,
)

__all__ = [
    "NOTES_ON_A_PAGE",
    "EditNoteForm",
    "NewNoteForm",
    "NoteForm",
    "edit_note",
    "new_note",
    "note",
    "notes",
    "remove_note",
    "share_note",
]
