"""All that the lower apps are told of the higher ones. uhweb/journal/apps.py calls `connect`."""

from campaigns.journal.covers import SECRETS
from campaigns.journal.dependencies import DEPENDENCIES
from campaigns.journal.lines import load_sentences
from campaigns.journal.registry import REPLAYERS, SETTLERS, register_model
from campaigns.journal.retelling import AFTER_RETELLING
from campaigns.members.services import DEPARTURES
from campaigns.models import Campaign
from characters.access import PLAYER_VIEWS
from characters.advancement.models import AdvancementRequest
from characters.calls.models import Call, Summons
from characters.departures import settle_heroes
from characters.editing.services import FORM_CHECKS
from characters.favors.services import ORGANIZATIONS
from characters.health.services import FIGHT_SWITCHES
from characters.inquiries.models import Inquiry
from characters.karma.dependencies import in_pools
from characters.karma.leadership import keep_leadership_settled
from characters.karma.ledger import replay_postings
from characters.karma.models import Pool, Standing
from characters.models import Character, CustomEntry, Dossier, Vitals
from characters.notices.models import Notice
from characters.ownership import check_players
from characters.resources.models import Loan
from characters.roster.models import Labels
from characters.services import LEAVING_CHECKS
from characters.story.links import LINK_FINDERS
from characters.stunts.models import Stunt
from combat.callbacks import check_combatant, check_not_fighting, fights_in_plain_sight
from combat.changes import check_nobody_fights_twice
from combat.maps.models import AreaMap, Token
from combat.models import Combatant, Encounter
from combat.notes.selectors import SCENE_FINDERS
from combat.pace.services import keep_pace
from combat.play.from_sheets import check_change_of_form, switch_in_the_fight
from combat.play.services import AFTER_ACTIONS
from combat.scenes.models import SceneProp
from combat.settling import keep_fights_settled
from stories.adventures.models import Adventure, Cue, Scene
from stories.adventures.playing import CLOCK_MOVERS
from stories.adventures.scene_views import beside_the_fight
from stories.adventures.subjects import ADVENTURE, SCENE
from stories.handouts.services import (
    clear_table_for_a_fight,
    refresh_holders,
    take_back_from_leaver,
)
from stories.mentions.binding import keep_mentions_bound
from stories.mentions.reading import links_of
from stories.nights.models import Issue
from stories.nights.subjects import ISSUE
from stories.notes.models import Exhibit, Note, Recipient
from stories.notes.selectors import NOTE
from stories.rogues.models import RogueRuling
from stories.rogues.naming import keep_names_as_met
from stories.rogues.subjects import ROGUE
from stories.schemes.models import Scheme, SchemeTry
from stories.schemes.settling import check_scheme, keep_schemes_settled
from stories.schemes.subjects import SCHEME
from stories.search.subjects import CHARACTER, ENCOUNTER
from stories.subjects import SUBJECTS
from stories.week.models import Pick
from stories.world.models import Remark, WorldEntry
from stories.world.selectors import REMARK, WORLD, known_organizations
from uhweb import reveals
from uhweb.clock.dependencies import on_the_clock
from uhweb.clock.services import move_on_cue
from uhweb.editions.guards import keep_rules_through_a_fight, under_the_rules
from uhweb.journal.search import forget_wordings
from uhweb.sharing.services import revoke_for_leaver

SENTENCE_MODULES = (
    "campaigns.events",
    "campaigns.invitations.events",
    "campaigns.members.events",
    "characters.advancement.events",
    "characters.attendance.services",
    "characters.calls.events",
    "characters.custom.services",
    "characters.downtime.events",
    "characters.editing.events",
    "characters.events",
    "characters.favors.services",
    "characters.health.sentences",
    "characters.hyper.sentences",
    "characters.importing.events",
    "characters.inquiries.events",
    "characters.karma.events",
    "characters.ownership",
    "characters.popularity.services",
    "characters.refills.services",
    "characters.resources.events",
    "characters.rolls.sentences",
    "characters.roster.services",
    "characters.stunts.events",
    "combat.attack_sentences",
    "combat.awards.services",
    "combat.differences.services",
    "combat.maps.events",
    "combat.notes.services",
    "combat.pace.events",
    "combat.peril_sentences",
    "combat.power_sentences",
    "combat.scenes.sentences",
    "combat.sentences",
    "stories.nights.services",
    "stories.rogues.services",
    "stories.adventures.events",
    "stories.schemes.events",
    "stories.week.services",
    "uhweb.campaign_file.services",
    "stories.notes.events",
    "stories.world.events",
    "uhweb.sharing.services",
)
"""Every module with a `@describes` function."""


def connect() -> None:
    load_sentences(*SENTENCE_MODULES)
    _register_models()
    REPLAYERS[:] = [replay_postings]
    SETTLERS[:] = [
        keep_rules_through_a_fight,
        keep_schemes_settled,
        keep_leadership_settled,
        keep_fights_settled,
        keep_names_as_met,
        keep_mentions_bound,
        refresh_holders,
        clear_table_for_a_fight,
    ]
    DEPENDENCIES[:] = [on_the_clock, in_pools, under_the_rules]
    SECRETS.update(
        note=reveals.NOTE,
        world=reveals.WORLD,
        character=reveals.CHARACTER,
        encounter=reveals.ENCOUNTER,
        combatant=reveals.COMBATANT,
        prop=reveals.PROP,
        scheme=reveals.SCHEME,
    )
    AFTER_RETELLING[:] = [forget_wordings]
    # Links are revoked first, while the heroes are still the leaver's.
    DEPARTURES[:] = [revoke_for_leaver, settle_heroes, take_back_from_leaver]
    PLAYER_VIEWS[:] = [fights_in_plain_sight]
    LEAVING_CHECKS[:] = [check_not_fighting]
    FIGHT_SWITCHES[:] = [switch_in_the_fight]
    CLOCK_MOVERS[:] = [move_on_cue]
    SCENE_FINDERS[:] = [beside_the_fight]
    AFTER_ACTIONS[:] = [keep_pace]
    FORM_CHECKS[:] = [check_change_of_form]
    SUBJECTS[:] = [
        CHARACTER,
        WORLD,
        REMARK,
        NOTE,
        SCENE,
        ADVENTURE,
        ENCOUNTER,
        ROGUE,
        SCHEME,
        ISSUE,
    ]
    LINK_FINDERS[:] = [links_of]
    ORGANIZATIONS[:] = [known_organizations]


def _register_models() -> None:
    """The journal saves and undoes every field of these but the `exempt` ones."""
    register_model(
        "campaign",
        Campaign,
        exempt=_fixed("personal_to", "created_at")
        | {"erase_after": "Only set while nobody has a seat."}
        | dict.fromkeys(["revision", "public_revision"], "Counts entries, undos among them."),
    )

    register_model("vitals", Vitals, exempt=_fixed("campaign"))
    register_model(
        "character",
        Character,
        exempt=_fixed("campaign", "vitals", "karma", "created_at"),
        check=check_players,
        check_after=("present", "owner_id", "lender_id", "offered"),
    )
    register_model("dossier", Dossier, exempt=_fixed("character"))
    register_model("labels", Labels, exempt=_fixed("character"))
    register_model("custom_entry", CustomEntry, exempt=_fixed("campaign", "catalog"))
    register_model(
        "call",
        Call,
        exempt=_fixed("campaign", "stat", "shift", "intensity", "purpose", "secret", "created_at"),
    )
    register_model(
        "notice",
        Notice,
        exempt=_fixed("character", "text", "topic", "created_at")
        | {"dismissed": "Reading is not a change to the campaign."},
    )
    register_model(
        "inquiry",
        Inquiry,
        exempt=_fixed("character", "question", "created_at")
        | {"read": "Reading is not a change to the campaign."},
    )
    register_model("summons", Summons, exempt=_fixed("call", "character"))

    register_model("karma_pool", Pool, exempt=_fixed("campaign", "name", "account"))
    register_model("standing", Standing, exempt=_fixed("character", "savings"))
    register_model(
        "stunt", Stunt, exempt=_fixed("character", "power_id", "power_name", "name", "created_at")
    )
    register_model(
        "advancement_request",
        AdvancementRequest,
        exempt=_fixed("character", "plan", "text", "price", "created_at"),
    )
    register_model(
        "loan",
        Loan,
        exempt=_fixed("character", "item", "months", "intensity", "taken_at", "created_at"),
    )

    register_model(
        "encounter",
        Encounter,
        exempt=_fixed("campaign", "created_at")
        | {"numbers_given": "A copy's number is never given twice, even after an undo."},
        check=check_nobody_fights_twice,
    )
    register_model(
        "combatant",
        Combatant,
        exempt=_fixed("encounter", "character", "vitals", "position"),
        check=check_combatant,
        check_after=("present",),
    )
    register_model("prop", SceneProp, exempt=_fixed("encounter", "position"))
    register_model("map", AreaMap, exempt=_fixed("encounter"))
    register_model("token", Token, exempt=_fixed("combatant"))

    register_model("adventure", Adventure, exempt=_fixed("campaign", "created_at"))
    register_model("scene", Scene, exempt=_fixed("adventure"))
    register_model("cue", Cue, exempt=_fixed("scene", "kind", "note"))
    register_model("note", Note, exempt=_fixed("campaign", "kind", "author"))
    register_model("recipient", Recipient, exempt=_fixed("note", "user", "given_at"))
    register_model("exhibit", Exhibit, exempt=_fixed("campaign"))
    register_model("world", WorldEntry, exempt=_fixed("campaign", "kind", "created_at"))
    register_model("remark", Remark, exempt=_fixed("lead", "author", "author_name", "created_at"))

    register_model("scheme", Scheme, exempt=_fixed("campaign", "created_at"), check=check_scheme)
    register_model("scheme_try", SchemeTry, exempt=_fixed("scheme", "character"))
    register_model("rogue_ruling", RogueRuling, exempt=_fixed("campaign", "key"))
    register_model("issue", Issue, exempt=_fixed("campaign", "number", "after", "created_at"))
    register_model("pick", Pick, exempt=_fixed("character"))


def _fixed(*fields: str) -> dict[str, str]:
    return dict.fromkeys(fields, "Set when the row is made, and never changed.")
