import characters.roster.services  # noqa: F401 - importing it registers its sentence
from campaigns.journal.registry import register_kind
from characters.roster.models import Labels

register_kind("labels", Labels, "team", "tag_text")
