from stories.notes.api import (
    NewNote,
    NoteEdit,
    NoteReply,
    NoteSharing,
    NotesView,
    NoteText,
    NoteView,
    ShareNoteView,
)

__all__ = [
    "NewNote",
    "NoteEdit",
    "NoteReply",
    "NoteSharing",
    "NoteText",
    "NoteView",
    "NotesView",
    "ShareNoteView",
]
