import sys
from argparse import Namespace
from getpass import getpass

from django.contrib.auth.models import User

from campaigns.errors import Refusal
from campaigns.folding import NameOrder
from uhweb.accounts import closing, services, tokens
from uhweb.accounts.selectors import user_named


def add(arguments: Namespace) -> None:
    user = services.create_account(
        name=arguments.name, password=_read_password(arguments), is_host=arguments.host
    )
    print(f"Made the account {user.username}.", file=sys.stderr)


def set_password(arguments: Namespace) -> None:
    user = _existing(arguments.name)
    services.set_password(user=user, password=_read_password(arguments))
    print(f"Changed the password of {user.username}.", file=sys.stderr)


def print_token(arguments: Namespace) -> None:
    print(tokens.create_token(user=_existing(arguments.name), label="Command line"))


def disable(arguments: Namespace) -> None:
    user = _existing(arguments.name)
    closing.disable_account(user=user)
    print(f"Disabled {user.username}.", file=sys.stderr)


def enable(arguments: Namespace) -> None:
    user = _existing(arguments.name)
    closing.enable_account(user=user)
    print(f"Enabled {user.username}.", file=sys.stderr)


def print_all(arguments: Namespace) -> None:
    for user in User.objects.order_by(NameOrder("username"), "pk"):
        role = "host" if user.is_superuser else "user"
        print(user.username, role, "active" if user.is_active else "disabled", sep="\t")


def _existing(name: str) -> User:
    user = user_named(name)
    if user is None:
        raise Refusal(f"No account is named {name!r}.")
    return user


def _read_password(arguments: Namespace) -> str:
    if arguments.password_stdin or not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    password = getpass("Password: ")
    if password != getpass("Again: "):
        raise Refusal("The two passwords differ.")
    return password
