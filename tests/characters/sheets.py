"""A character with something in every field, and short ways to read and edit one."""

from django.urls import reverse

from characters.models import Character

ABILITIES = {
    "fighting": 20,
    "agility": 30,
    "strength": 40,
    "endurance": 40,
    "reason": 20,
    "intuition": 6,
    "psyche": 10,
}
FULL = {
    "name": "Rivet",
    "origin": "Altered Human",
    "abilities": ABILITIES,
    "secondaries": {"off": 30, "def": 10, "cash": 4, "sec": -5},
    "resources": 10,
    "popularity": 10,
    "hyperkinetic": {"strength": "Anger", "dex": ""},
    "powers": [
        {"name": "Body Armor", "number": 30, "note": "Hull plate.\nRusts in salt air."},
        {
            "name": "Rivet Storm",
            "number": 21,
            "ranged": True,
            "conditional": "hyperexhaustive",
            "stunts": ["Pin a sleeve"],
            "limitations": [{"name": "Night Only", "note": "Or underground"}],
            "mechanics": [{"kind": "attack", "form": "Sh", "piercing": True}],
        },
    ],
    "talents": [{"name": "Martial Arts B", "level": 2}, {"name": "Trivia", "specialty": "ships"}],
    "gear": [{"name": "Knife", "quantity": 2}],
    "quirks": [{"name": "Hums", "points": -1}],
    "contacts": [{"name": "Law", "person": "Ida Marsh", "knows": "hero", "resources": 20}],
    "weaknesses": [{"name": "Elemental Allergy", "trigger": "zinc", "effect": "Goes limp"}],
    "forms": [
        {
            "name": "Dreadnought",
            "abilities": {"strength": 75},
            "powers": [{"name": "Flight", "number": 10}],
        }
    ],
    "civilian_name": "Rosa Valdane",
    "secret_identity": True,
    "biography": "A **welder**.\n\nThen the fire.",
    "private_notes": "Owes the union money",
}


def create(client, seat, written=FULL, **fields):
    reply = client.post(reverse("api-characters", args=[seat.campaign.pk]), written | fields)
    assert reply.status_code == 201, reply.data
    return Character.objects.get(pk=reply.data["id"])


def read(client, character):
    return client.get(reverse("api-character", args=[character.pk])).json()


def patch(client, character, **fields):
    """From the present version, unless `versions` is given."""
    body = {"versions": read(client, character).get("versions", {})} | fields
    return client.patch(reverse("api-character", args=[character.pk]), body)


def act(client, route, character, *args, **body):
    return client.post(reverse(route, args=[character.pk, *args]), body)


def public_revision(seat):
    seat.campaign.refresh_from_db()
    return seat.campaign.public_revision
