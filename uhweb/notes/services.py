from stories.notes.services import (
    MOST_NOTES,
    TEXT_LENGTH,
    edit_note,
    remove_note,
    share_note,
    write_note,
)

__all__ = ["MOST_NOTES", "TEXT_LENGTH", "edit_note", "remove_note", "share_note", "write_note"]
