from stories.notes.models import Note, NoteKind

__all__ = ["Note", "NoteKind"]
