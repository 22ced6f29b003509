"""An encounter driven through the API, and the stored state that undo must restore."""

from campaigns.models import Campaign
from characters.models import KarmaAccount, Vitals
from combat.models import Combatant, Encounter
from combat.scenes.models import SceneProp

GOOD = dict.fromkeys(
    ("fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche"), 10
)


def stored_state():
    """All but the numbers given to copies, which are never taken back."""
    encounters = Encounter.objects.order_by("pk").values()
    return {
        "encounters": [row | {"numbers_given": None} for row in encounters],
        "combatants": list(Combatant.objects.filter(present=True).order_by("pk").values()),
        "props": list(SceneProp.objects.filter(present=True).order_by("pk").values()),
        "vitals": list(Vitals.objects.filter(present=True).order_by("pk").values()),
        "karma": list(
            KarmaAccount.objects.exclude(character__present=False)
            .order_by("pk")
            .values_list("balance", flat=True)
        ),
        "clock": list(Campaign.objects.order_by("pk").values_list("clock", flat=True)),
    }


def post(client, route, expect=(200, 201), **body):
    reply = client.post(f"/api/v1/{route}/", body, format="json")
    assert reply.status_code in (expect if isinstance(expect, tuple) else (expect,)), reply.content
    return reply.json()


def put(client, route, expect=200, **body):
    reply = client.put(f"/api/v1/{route}/", body, format="json")
    assert reply.status_code == expect, reply.content
    return reply.json()


class Bout:
    """A fresh encounter of a player's Rivet and an NPC thug: Good in all, with 30 Karma each."""

    def __init__(self, judge, player, campaign_id, **encounter):
        self.judge, self.player, self.campaign = judge, player, f"campaigns/{campaign_id}"
        made = post(judge, f"{self.campaign}/encounters", name="Pier 9", **encounter)
        self.route, self.sheets = f"encounters/{made['id']}", {}
        self.rivet = self.add("Rivet", by=player, side="heroes", kind="hero")
        self.thug = self.add("Thug")

    def add(self, name, *, by=None, side="foes", kind="npc", count=1, hidden=False, **sheet):
        sheet = {"name": name, "kind": kind, "abilities": GOOD} | sheet
        made = post(by or self.judge, f"{self.campaign}/characters", **sheet)["id"]
        reply = self.post("combatants", character=made, side=side, count=count, hidden=hidden)
        self.sheets[reply["added"][0]] = made
        return reply["added"][0]

    def post(self, route, by=None, **body):
        return post(by or self.judge, f"{self.route}/{route}", **body)

    def put(self, route, **body):
        return put(self.judge, f"{self.route}/{route}", **body)

    def get(self, by=None):
        return (by or self.judge).get(f"/api/v1/{self.route}/").json()

    def patch(self, route, **body):
        assert self.judge.patch(f"/api/v1/{route}/", body, format="json").status_code == 200

    def attack(self, **body):
        usual = {"attacker": self.rivet, "target": self.thug, "type": "BA"}
        return self.post("attacks", **usual | body)

    def attack_rivet(self, **body):
        return self.attack(attacker=self.thug, target=self.rivet, **body)

    def answer(self, question, by=None, **body):
        return self.post("answer", by or self.player, question=question["id"], **body)

    def start(self, first):
        self.post("next")
        for combatant in (self.rivet, self.thug):
            self.post("initiative", combatant=combatant, die=10 if combatant == first else 1)

    def undo(self, **body):
        return post(self.judge, f"{self.campaign}/undo", **body)

    def row(self, key, by=None):
        return next(row for row in self.get(by)["combatants"] if row["id"] == key)

    def health(self, key):
        return self.row(key)["health"]["current"]

    def conditions(self, key):
        return {condition["kind"] for condition in self.row(key)["conditions"]}

    def sheet(self, key):
        return self.judge.get(f"/api/v1/characters/{self.sheets[key]}/").json()

    def journal(self, by):
        return by.get(f"/api/v1/{self.campaign}/journal/").content.decode()
