"""Each command names its handler, which is imported only once Django is set up."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"uhweb: {message} (see {self.prog} --help)\n")


def parse(words: list[str]) -> Namespace:
    parser = _Parser(prog="uhweb", description="With no command, serves the site.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    _describe_serve(commands.add_parser("serve", help="serve the site"))
    _describe_user(commands.add_parser("user", help="manage accounts"))
    _describe_import(commands.add_parser("import", help="read characters from a file"))
    _describe_backups(commands.add_parser)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words = ["serve", *words]
    return parser.parse_args(words)


def _describe_serve(serve: ArgumentParser) -> None:
    serve.set_defaults(handler="uhweb.cli.serving.serve")
    serve.add_argument(
        "--port", type=_between(0, 65535), default=8000, help="default: 8000; 0 takes a free one"
    )
    serve.add_argument("--lan", action="store_true", help="let devices on your network connect")
    serve.add_argument("--public-url", metavar="URL", help="the address of your tunnel or proxy")
    serve.add_argument(
        "--workers", type=_between(1, 64), default=1, metavar="N", help="processes; default: 1"
    )
    serve.add_argument("--no-browser", action="store_true", help="do not open a browser")


def _describe_user(user: ArgumentParser) -> None:
    actions = user.add_subparsers(required=True, metavar="ACTION")
    add = actions.add_parser("add", help="make an account")
    add.set_defaults(handler="uhweb.cli.users.add")
    add.add_argument("--host", action="store_true", help="let it manage the site")
    password = actions.add_parser("password", help="set an account's password")
    password.set_defaults(handler="uhweb.cli.users.set_password")
    token = actions.add_parser("token", help="print a new API token")
    token.set_defaults(handler="uhweb.cli.users.print_token")
    disable = actions.add_parser("disable", help="shut an account out")
    disable.set_defaults(handler="uhweb.cli.users.disable")
    enable = actions.add_parser("enable", help="let a disabled account back in")
    enable.set_defaults(handler="uhweb.cli.users.enable")
    listing = actions.add_parser("list", help="print every account")
    listing.set_defaults(handler="uhweb.cli.users.print_all")
    for action in (add, password, token, disable, enable):
        action.add_argument("name", metavar="NAME")
    for action in (add, password):
        action.add_argument(
            "--password-stdin", action="store_true", help="read the password instead of asking"
        )


def _describe_import(command: ArgumentParser) -> None:
    command.set_defaults(handler="uhweb.cli.importing.run")
    add = command.add_argument
    add("file", type=Path, metavar="FILE", help="a text, document, roster or JSON; - is stdin")
    add("--dry-run", action="store_true", help="show what was read, and save nothing")
    add("--json", action="store_true", help="print the result as JSON")
    add("--campaign", metavar="NAME", help="the campaign to save into, by name or id")
    add("--user", metavar="NAME", help="who imports; default: the campaign's Judge")
    add("--kind", choices=["hero", "npc"], help="default: as the file says, or else npc")
    add(
        "--existing",
        choices=["keep-both", "replace", "skip"],
        default="keep-both",
        help="where the roster has the name; default: keep-both",
    )
    add("--corrections", type=Path, metavar="FILE", help="a JSON list, as the API takes it")
    add("--skip-incomplete", action="store_true", help="leave out any without a name or an ability")


def _describe_backups(add_command: Callable[..., ArgumentParser]) -> None:
    backup = add_command("backup", help="write the whole site to a file")
    backup.set_defaults(handler="uhweb.cli.backups.backup", migrates_itself=True)
    restore = add_command("restore", help="replace the site with a backup, keeping what was there")
    # The present database may be damaged, or from a newer version.
    restore.set_defaults(handler="uhweb.cli.backups.restore", migrates_itself=True)
    for command in (backup, restore):
        command.add_argument("file", type=Path, metavar="FILE")


def _between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise ArgumentTypeError(f"give a number from {least} to {most}")
        return int(text)

    return number
