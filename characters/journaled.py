import characters.events
import characters.health.sentences
import characters.ownership
import characters.rolls.sentences  # noqa: F401 - importing these registers their sentences
from campaigns.journal.registry import REPLAYERS, register_kind
from characters.bodies import VITALS_FIELDS
from characters.karma.ledger import replay_postings
from characters.models import Character, Vitals

register_kind("vitals", Vitals, "present", *VITALS_FIELDS)
register_kind(
    "character",
    Character,
    "present",
    "name",
    "kind",
    "owner_id",
    "visibility",
    "unique",
    "offered",
    "archived",
    "build",
    "form_id",
    "open_roll",
)
REPLAYERS.append(replay_postings)
