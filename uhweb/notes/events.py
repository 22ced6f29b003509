from stories.notes.events import NoteChanged, Step

__all__ = ["NoteChanged", "Step"]
