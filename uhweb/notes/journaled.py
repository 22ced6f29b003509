import uhweb.notes.events  # noqa: F401 - importing events registers their sentences
from campaigns.journal.registry import register_kind
from uhweb.notes.models import Note

register_kind("note", Note, "present", "title", "text", "shared", "dated_at")
