from axes.utils import reset as lift_lockouts
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from campaigns.errors import Forbidden, Refusal
from campaigns.invitations.services import accept_invitation
from campaigns.models import Invitation
from campaigns.seats import Seat
from uhweb.accounts.models import Account, SetUpLink, SignInLink
from uhweb.accounts.names import checked_name, name_key
from uhweb.hosting.selectors import the_site

LONGEST_PASSWORD = 200


def create_account(*, name: str, password: str, is_host: bool = False) -> User:
    return save_account(user=new_user(name=name, password=password, is_host=is_host))


def sign_up(*, name: str, password: str) -> User:
    require_open_sign_up()
    return create_account(name=name, password=password)


def require_open_sign_up() -> None:
    if not the_site().open_sign_up:
        raise Forbidden("Accounts here are made by invitation. Ask your Judge for a link.")


def sign_up_by_invitation(*, invitation: Invitation, name: str, password: str) -> Seat:
    user = new_user(name=name, password=password)
    with transaction.atomic():
        save_account(user=user, invited_by=invitation.created_by)
        return accept_invitation(user=user, code=invitation.code)


def new_user(*, name: str, password: str, is_host: bool = False) -> User:
    """Not yet saved. Hashing is slow, so it is done before any lock is taken."""
    return User(username=checked_name(name), password=hashed(password), is_superuser=is_host)


def save_account(*, user: User, invited_by: User | None = None) -> User:
    try:
        with transaction.atomic():
            user.save(force_insert=True)
            Account.objects.create(
                user=user, name_key=name_key(user.username), invited_by=invited_by
            )
            if user.is_superuser:
                SetUpLink.objects.all().delete()
    except IntegrityError as error:
        raise Refusal("That name is taken.", field="name") from error
    return user


def check_password(user: User, current_password: str) -> None:
    if not user.check_password(current_password):
        raise Refusal("That is not your current password.", field="current_password")


def change_password(*, user: User, current_password: str, password: str) -> None:
    check_password(user, current_password)
    set_password(user=user, password=password)


def set_password(*, user: User, password: str) -> None:
    store_password(user=user, password_hash=hashed(password))


@transaction.atomic
def store_password(*, user: User, password_hash: str) -> None:
    """Signs the user out everywhere, cancels their sign-in link and lifts any lockout."""
    user.password = password_hash
    user.save(update_fields=["password"])
    SignInLink.objects.filter(user=user).delete()
    lift_lockouts(username=user.username)


def hashed(password: str) -> str:
    """Refuses a password that is too easy to guess."""
    if len(password) > LONGEST_PASSWORD:
        raise Refusal(f"A password has at most {LONGEST_PASSWORD} characters.", field="password")
    try:
        validate_password(password)
    except ValidationError as error:
        raise Refusal(error.messages[0], field="password") from error
    return make_password(password)
