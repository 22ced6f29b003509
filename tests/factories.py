import factory
from django.contrib.auth.models import User

from campaigns.models import Campaign, Membership, Role
from campaigns.seats import seat_of_member
from characters.editing.sections import versions_of
from characters.editing.services import edit_sheet
from characters.services import create_character
from rules.build import Build
from rules.catalogs import GEAR, POWERS, TALENTS
from rules.stats import ABILITIES, Stat

PASSWORD = "correct horse battery"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda n: f"user{n}")
    password = factory.django.Password(PASSWORD)


class CampaignFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Campaign

    name = "Harbor Watch"


class MembershipFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Membership

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory)
    role = Role.PLAYER


def make_seat(**fields):
    return seat_of_member(MembershipFactory(**fields))


def make_build(*, powers=None, talents=(), gear=(), **scores):
    """Good (10) in all that is not given. Give halves by their abbreviation, `def` as `def_`."""
    given = {Stat(name.rstrip("_")): score for name, score in scores.items()}
    return Build(
        abilities={stat: given.get(stat, 10) for stat in ABILITIES},
        secondaries={stat: score for stat, score in given.items() if stat.is_half},
        powers=tuple(POWERS.find(name).item(number=n) for name, n in (powers or {}).items()),
        talents=tuple(TALENTS.find(name).item() for name in talents),
        gear=tuple(GEAR.find(name).item() for name in gear),
    )


class CharacterFactory(factory.Factory):
    """Goes through the service, so that vitals, Karma and the journal are as in play."""

    class Meta:
        model = create_character

    name = factory.Sequence(lambda n: f"Hero {n}")
    build = factory.LazyFunction(make_build)


def make_character(seat, name="Rivet", *, kind="hero", unique=False, karma=None, **build):
    return CharacterFactory(
        seat=seat, name=name, kind=kind, unique=unique, karma=karma, build=make_build(**build)
    )


def change_sheet(seat, character, **changes):
    """From the present version, so that it meets no conflict."""
    character.refresh_from_db()
    versions = versions_of(seat, character)
    edit_sheet(seat=seat, character_id=character.pk, changes=changes, versions=versions)
    character.refresh_from_db()
