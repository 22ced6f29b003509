import campaigns.events
import campaigns.invitations.events
import campaigns.members.events  # noqa: F401 - importing events registers their sentences
from campaigns.journal.registry import register_kind
from campaigns.models import Campaign

register_kind(
    "campaign",
    Campaign,
    "name",
    "edition_key",
    "option_values",
    "clock",
    "start_date",
    "start_time",
)
