import characters.attendance.services
import characters.custom.services
import characters.downtime.events
import characters.editing.events
import characters.events
import characters.health.sentences
import characters.hyper.sentences
import characters.importing.events
import characters.karma.journaled
import characters.ownership
import characters.rolls.sentences  # noqa: F401 - importing these registers their sentences
from campaigns.journal.registry import REPLAYERS, register_kind
from campaigns.members.services import DEPARTURES
from characters.bodies import VITALS_FIELDS
from characters.departures import settle_heroes
from characters.karma.ledger import replay_postings
from characters.models import Character, CustomEntry, Dossier, Vitals
from characters.story.selectors import DOSSIER_FIELDS

register_kind("vitals", Vitals, "present", *VITALS_FIELDS)
register_kind(
    "character",
    Character,
    "present",
    "name",
    "kind",
    "owner_id",
    "lender_id",
    "portrait",
    "visibility",
    "unique",
    "offered",
    "archived",
    "here_tonight",
    "build",
    "form_id",
    "open_roll",
)
register_kind("dossier", Dossier, *DOSSIER_FIELDS)
register_kind("custom_entry", CustomEntry, "present", "item")
REPLAYERS.append(replay_postings)
DEPARTURES.append(settle_heroes)
