"""A campaign some months old: books kept, one fight finished, and another stopped at a question."""

from msgspec.structs import replace

from campaigns.invitations.services import accept_invitation, create_invitation
from campaigns.models import Role
from campaigns.services import change_settings
from characters.bodies import build_of
from characters.editing.sections import versions_of
from characters.editing.services import edit_sheet, take_form
from characters.health.services import treat_character
from characters.karma.services import set_villain
from characters.roster.services import set_labels
from combat.encounters.combatants import Entrant, add_combatants, set_habits
from combat.encounters.services import create_encounter
from combat.play.services import perform
from rules.build import Form
from rules.catalogs import POWERS
from rules.combat.actions import Act, Advance, Finish, NewTurn, Treat
from rules.combat.state import Defense
from rules.harm.conditions import Kind
from rules.harm.treatments import Damage, Impose
from rules.hyper.switches import Position, Switch
from tests.factories import CharacterFactory, UserFactory, make_build, make_character, make_seat
from tests.karma.downtime import Books
from tests.rules.hypers import raging
from uhweb.clock.passing import Move
from uhweb.clock.services import move_clock


def play_a_season(api):
    """Gives the Judge's seat."""
    judge = make_seat(role=Role.JUDGE, user__username="judge")
    code = create_invitation(seat=judge).code
    player = accept_invitation(user=UserFactory(username="player"), code=code)
    cast = {character.name: character for character in _cast(judge, player)}
    books = {name: Books(api(player), character) for name, character in cast.items()}

    _change_a_power(player, cast["Tinker"])
    set_villain(seat=judge, character_id=cast["Mesmer"].pk, villain=True)
    for name, team, tags in (
        ("Rivet", "Night Shift", ["leader", "flier"]),
        ("Petrel", "Night Shift", []),
        ("Mesmer", "The Undertow", ["boss"]),
    ):
        set_labels(seat=judge, character_id=cast[name].pk, team=team, tags=tags)
    _fill_the_pools(books, api(judge))
    _train(books["Rivet"], judge, api(judge))
    _borrow(books["Rivet"], judge)
    _finish_a_fight(judge, cast)
    _stop_at_a_question(judge, player, cast)
    return judge


def _cast(judge, player):
    suit = Form(
        name="Battle suit",
        abilities=make_build(fighting=30, strength=50, endurance=50).abilities,
        powers=(POWERS.find("Body Armor").item(number=20),),
    )
    foe = {"kind": "npc", "unique": True}
    story = {"civilian_name": "Ada Quill", "biography": "Built it in a shed."}
    return [
        make_character(player, "Rivet", karma=3000, powers={"Flight": 20}, talents=["Leadership"]),
        make_character(player, "Petrel", karma=100, fighting=30),
        make_character(player, "Bastion", karma=200, powers={"Force Field Generation": 30}),
        make_character(player, "Tinker", karma=50, powers={"Force Blast": 20, "Body Armor": 10}),
        make_character(player, "Wren", karma=50),
        CharacterFactory(
            seat=player, name="Dynamo", build=replace(make_build(), forms=(suit,)), story=story
        ),
        CharacterFactory(seat=player, name="Fury", build=raging()),
        make_character(judge, "Mesmer", powers={"Mind Control": 20}, **foe),
        make_character(judge, "Trawler", powers={"Ensnaring Missile": 20}, **foe),
        make_character(judge, "Thug", kind="npc"),
        make_character(judge, "Omnibus", powers={entry.name: 20 for entry in POWERS}, **foe),
    ]


def _change_a_power(player, hero):
    blast, armor = build_of(hero).powers
    harder = replace(blast, mechanics=(replace(blast.mechanics[0], damage=33),))
    changes, versions = {"powers": (harder, armor)}, versions_of(player, hero)
    edit_sheet(seat=player, character_id=hero.pk, changes=changes, versions=versions)


def _fill_the_pools(books, as_judge):
    rivet, petrel, bastion, tinker = (books[n] for n in ("Rivet", "Petrel", "Bastion", "Tinker"))
    rivet.post("pool", name="Night Fund")
    rivet.post("pool/gifts", amount=200)
    petrel.join(rivet)
    petrel.post("pool/gifts", amount=40)
    bastion.post("pool", name="Rainy Day", rule="approval")
    bastion.post("pool/gifts", amount=120)
    bastion.post("pool/draw", amount=30)
    bastion.by(as_judge).send("patch", "pool/draw", approve=True)
    tinker.join(bastion)
    tinker.post("pool/draw", amount=25)


def _train(hero, judge, as_judge):
    for name, tries in (("Whirlwind", 10), ("Power dive", 3)):
        route = f"stunts/{hero.post('stunts', power='Flight', name=name)['id']}"
        hero.by(as_judge).send("patch", route, approve=True)
        for _ in range(tries):
            hero.post(f"{route}/attempts", die=50)
    hero.post("stunts", power="Flight", name="Skywriting")
    hero.post("advancement-pool", amount=400)
    hero.post("advancements", trait="reason")
    change_settings(seat=judge, options={"advancement_needs_approval": True})
    hero.post("advancements", trait="strength")


def _borrow(hero, judge):
    hero.post("purchases", name="Boat", price="Gd", loan=True, die=100)
    route = f"loans/{hero.get('resources')['loans'][0]['id']}/payments"
    move_clock(seat=judge, move=Move(95, "days"))
    for die in (60, 5):
        hero.post(route, die=die)


class _Fight:
    def __init__(self, judge, title, characters):
        self.here = {"seat": judge, "encounter_id": create_encounter(seat=judge, name=title).pk}
        ids = add_combatants(entrants=[Entrant(character=c.pk) for c in characters], **self.here)
        self.ids = dict(zip((character.name for character in characters), ids, strict=True))
        self.do(Advance())

    def do(self, action, **dice):
        perform(action=action, dice=dice, unasked=True, **self.here)

    def attack(self, actor, target, **how):
        return Act(actors=(self.ids[actor],), targets=(self.ids[target],), force=True, **how)

    def treat(self, name, treatment):
        self.do(Treat((self.ids[name],), treatment))


def _finish_a_fight(judge, cast):
    fight = _Fight(judge, "The fish market", [cast["Wren"], cast["Trawler"]])
    fight.do(fight.attack("Trawler", "Wren", move="Ensnaring Missile"), **_SURE)
    fight.do(Finish())


_SURE = {"defense": 1, "attack": 100, "check": 1}


def _stop_at_a_question(judge, player, cast):
    dynamo = {"seat": player, "character_id": cast["Dynamo"].pk}
    take_form(form_id=build_of(cast["Dynamo"]).forms[0].id, **dynamo)
    treat_character(treatment=Damage(100), **dynamo)

    names = ("Rivet", "Petrel", "Bastion", "Tinker", "Dynamo", "Fury", "Mesmer", "Trawler", "Thug")
    fight = _Fight(judge, "Pier 9", [cast[name] for name in names])
    fight.treat("Fury", Switch("strength", Position.ON))
    fight.do(NewTurn())
    fight.do(fight.attack("Mesmer", "Tinker", move="Mind Control"), **_SURE)
    fight.do(fight.attack("Trawler", "Bastion", move="Ensnaring Missile"), **_SURE)
    fight.treat("Bastion", Impose(Kind.FIELD_DOWN))
    fight.do(fight.attack("Thug", "Petrel", defense=Defense.EVADE), defense=100)
    set_habits(combatant_id=fight.ids["Rivet"], habits={"ask_defense": True}, **fight.here)
    asked = perform(action=fight.attack("Thug", "Rivet"), dice={"attack": 60}, **fight.here)
    assert asked.waiting
