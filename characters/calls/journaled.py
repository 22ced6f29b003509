import characters.calls.events  # noqa: F401 - importing events registers their sentences
from campaigns.journal.registry import register_kind
from characters.calls.models import Call, Summons

register_kind("call", Call, "present", "closed")
register_kind("summons", Summons, "present", "roll")
