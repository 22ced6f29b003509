"""One campaign with one of everything, so that every route has something to point at."""

from dataclasses import dataclass

from django.test import Client

from campaigns.invitations.services import accept_invitation, create_invitation
from campaigns.journal.reading import latest_in_effect
from campaigns.models import Membership, Role
from characters.builder.drafts import start_draft
from characters.builder.models import Way
from characters.builder.records import Record, keep_record
from characters.calls.services import call_for_roll
from characters.health.services import treat_character
from characters.models import CustomEntry
from characters.portraits.services import set_portrait
from combat.encounters.combatants import Entrant, add_combatants, set_habits
from combat.encounters.services import create_encounter
from combat.maps.models import AreaMap
from combat.maps.services import set_picture, set_up_map
from combat.odds.services import plan_run
from combat.play.services import perform
from combat.scenes.services import add_props
from combat.table_link import make_link
from rules.combat.actions import Act, Advance
from rules.combat.props import Thing
from rules.harm.treatments import Damage
from rules.stats import Stat
from stories.adventures.plans import CallPlan
from stories.adventures.services import add_cue, add_scene, create_adventure
from stories.handouts.services import put_on_table
from stories.notes.services import write_note
from stories.world.services import add_entry, add_remark
from tests.access.chronicle_world import chronicle_secrets, chronicle_values
from tests.access.karma_world import karma_values
from tests.combat.maps import a_picture
from tests.factories import UserFactory, make_build, make_character, make_seat
from uhweb.accounts.links import create_sign_in_link
from uhweb.accounts.models import Account, ApiToken
from uhweb.accounts.tokens import create_token
from uhweb.hosting.services import set_open_sign_up
from uhweb.sharing.services import share


@dataclass
class World:
    users: dict
    values: dict
    """By the name of the route argument that takes them."""
    secrets: dict
    """For some of those names, an object that only the Judge knows of."""

    def client(self, role, **options):
        client = Client(**options)
        if role != "anonymous":
            client.force_login(self.users[role])
        return client


def build_world():
    host = UserFactory(is_superuser=True)
    set_open_sign_up(user=host, is_open=True)
    judge = make_seat(role=Role.JUDGE)
    invitation = create_invitation(seat=judge)
    owner = accept_invitation(user=UserFactory(), code=invitation.code)
    Account.objects.update_or_create(user=owner.user, defaults={"invited_by": judge.user})
    teammate = make_seat(campaign=judge.campaign)
    stranger = make_seat(role=Role.JUDGE)
    create_token(user=owner.user, label="A bot")

    lead = add_entry(seat=judge, kind="lead", name="Who?", shared=True, webp=b"lead")
    hidden_lead = add_entry(seat=judge, kind="lead", name="Why?", webp=b"lead")
    clue = write_note(seat=judge, kind="clue", title="A key", webp=b"lead")
    remark = add_remark(seat=owner, entry_id=lead.pk, text="The mayor.")

    note = write_note(seat=owner, title="The first night")
    hero, thug = make_character(owner), make_character(judge, "Thug", kind="npc")
    made = latest_in_effect(owner)
    set_portrait(seat=owner, character_id=hero.pk, webp=b"picture")
    hero.refresh_from_db()
    keep_record(hero, Record(way=Way.TYPED, build=make_build()))
    fight = create_encounter(seat=judge, name="Pier 9")
    entrants = [
        Entrant(character=hero.pk),
        *(Entrant(character=thug.pk, hidden=h) for h in (False, True)),
    ]
    in_fight = {"seat": judge, "encounter_id": fight.pk}
    combatant, foe, lurker = add_combatants(entrants=entrants, **in_fight)
    set_up_map(**in_fight)
    set_picture(upload=a_picture(), **in_fight)
    crates = [Thing(name="Crate", hidden=hidden) for hidden in (False, True)]
    crate, trap = add_props(make=lambda fight: crates, **in_fight)
    set_habits(combatant_id=combatant, habits={"ask_defense": True}, **in_fight)
    perform(action=Advance(), **in_fight)
    asked = perform(action=Act(actors=(foe,), targets=(combatant,)), **in_fight)
    treat_character(seat=owner, character_id=hero.pk, treatment=Damage(5))

    put_on_table(seat=judge, note_id=clue.pk)
    plan_run(**in_fight)
    item = {"id": "0a1b2c3d", "name": "Knot Tying"}
    kept = CustomEntry.objects.create(campaign=judge.campaign, catalog="talents", item=item)

    adventure = create_adventure(seat=judge, name="The Bell")
    scene = add_scene(seat=judge, adventure_id=adventure.pk, name="The docks", read_aloud="Fog.")
    cue = add_cue(seat=judge, scene_id=scene.pk, plan=CallPlan(stat=Stat.REASON))
    prepared = {"adventure_id": adventure.pk, "scene_id": scene.pk, "cue_id": cue.pk}

    return World(
        users={
            "host": host,
            "judge": judge.user,
            "owner": owner.user,
            "teammate": teammate.user,
            "stranger": stranger.user,
        },
        values={
            "campaign_id": judge.campaign.pk,
            "character_id": hero.pk,
            "encounter_id": fight.pk,
            "combatant_id": combatant,
            "foe": foe,
            "rogue_id": foe,
            "prop_id": crate,
            "question": asked.entry.pk,
            "entry": latest_in_effect(owner).pk,
            "key": "strength",
            "page": "table",
            "calculator": "fall",
            "draft_id": start_draft(seat=owner, way=Way.DICE).pk,
            "step": "origin",
            "code": invitation.code,
            "note_id": note.pk,
            **prepared,
            "cue_kind": "call",
            "call_id": call_for_roll(seat=judge, stat=Stat.INTUITION).pk,
            "link_id": share(seat=judge, character_id=hero.pk).pk,
            "share_code": share(seat=judge).code,
            "invitation_id": invitation.pk,
            "member_id": Membership.objects.get(user=owner.user).pk,
            "user_id": owner.user.pk,
            "token_id": ApiToken.objects.get().pk,
            "secret": create_sign_in_link(issuer=host, user=teammate.user),
            "table_code": make_link(seat=judge).code,
            "entry_id": kept.pk,
            **karma_values(hero),
            **chronicle_values(judge),
            "version_id": made.pk,
            "map_digest": AreaMap.objects.get().picture,
            "world_id": lead.pk,
            "row_id": lead.pk,
            "world_kind": "world",
            "world_digest": lead.picture,
            "remark_id": remark.pk,
            "digest": hero.portrait,
        },
        secrets={
            **chronicle_secrets(judge),
            "character_id": thug.pk,
            "encounter_id": create_encounter(seat=judge, name="Tomorrow", draft=True).pk,
            "combatant_id": lurker,
            "rogue_id": lurker,
            "prop_id": trap,
            **prepared,
            "world_id": hidden_lead.pk,
            "row_id": hidden_lead.pk,
            "remark_id": add_remark(seat=judge, entry_id=hidden_lead.pk, text="Greed.").pk,
            "note_id": write_note(seat=judge, title="The plot").pk,
            "call_id": call_for_roll(seat=judge, stat=Stat.PSYCHE, secret=True).pk,
        },
    )
