from stories.notes.selectors import (
    may_remove,
    may_write,
    note_at,
    note_for,
    require_writing,
    visible_notes,
)

__all__ = ["may_remove", "may_write", "note_at", "note_for", "require_writing", "visible_notes"]
