import pytest
from django.test import Client

from campaigns.invitations.services import create_invitation
from tests.factories import PASSWORD
from uhweb.accounts.services import create_account, sign_up_by_invitation


@pytest.fixture
def visitor(db):
    """Signed out, and sending forms as a page does."""
    return Client(headers={"HX-Request": "true"})


@pytest.fixture
def host(db):
    return create_account(name="Morgan", password=PASSWORD, is_host=True)


@pytest.fixture
def invitation(judge):
    return create_invitation(seat=judge)


@pytest.fixture
def invited(invitation):
    """The seat of a player whose account the Judge's invitation made."""
    return sign_up_by_invitation(invitation=invitation, name="Sam", password=PASSWORD)
