import errno
import os
import signal
import socket
import sys
import threading
import webbrowser
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

import segno
from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.db import DatabaseError, connection
from django.urls import reverse

from campaigns.errors import Refusal
from uhweb.accounts.links import create_set_up_link
from uhweb.backups.shelf import keep_daily_backups
from uhweb.deleting.erasing import keep_sweeping
from uhweb.hosting import full_disk, server
from uhweb.hosting.environment import WINDOWS_FOLDER
from uhweb.hosting.network import lan
from uhweb.hosting.selectors import host_exists, lan_address


def serve(arguments: Namespace) -> None:
    BaseCommand().check(tags=["journal"])
    listener = _listen(arguments.port)
    # As for Ctrl-C, so that the database is closed and leaves no log beside it.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with full_disk.database_kept_open():
        _serve_on(listener, arguments)


def _serve_on(listener: socket.socket, arguments: Namespace) -> None:
    port = listener.getsockname()[1]
    _clear_old_sessions()
    first_page = _announce(port)
    connection.close()
    keep_daily_backups()
    keep_sweeping()
    if _is_desktop() and not arguments.no_browser:
        threading.Thread(target=webbrowser.open, args=[first_page], daemon=True).start()
    if arguments.workers == 1:
        lan.port = port
    server.serve_until_stopped(listener, arguments.workers)
    lan.close()


def _clear_old_sessions() -> None:
    """It is the first write, so it also finds out whether anything can be saved."""
    try:
        call_command("clearsessions")
    except DatabaseError as error:
        if not full_disk.is_for_want_of_room(error):
            raise
        print(
            f"The disk is full, so the site can only be read: {full_disk.remedy()}.",
            file=sys.stderr,
        )


def _listen(port: int) -> socket.socket:
    try:
        return server.listen(server.EVERY_NETWORK if settings.LAN else server.THIS_COMPUTER, port)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise Refusal(f"Could not listen on port {port}: {error.strerror}.") from error
        raise Refusal(
            f"Port {port} is in use. If uhweb is not running already, pick another with --port."
        ) from error


def _announce(port: int) -> str:
    """Prints where the site is, and returns the page to begin on."""
    local = f"http://{server.THIS_COMPUTER}:{port}"
    origin = settings.PUBLIC_URL or local
    print(f"uhweb is at {origin}/")
    if settings.PUBLIC_URL:
        print(f"Point your tunnel or proxy at {local}/")
    else:
        _announce_to_phones(port)
    first_page = f"{origin}/"
    if not (host_exists() or full_disk.only_reading.is_set()):
        first_page = origin + reverse("set-up", args=[create_set_up_link()])
        print(f"\nMake the host's account with this link, which works once:\n\n  {first_page}\n")
        if origin == local and (ip := lan_address()):
            print(f"From another device, write {ip} in place of {server.THIS_COMPUTER}.")
    sys.stdout.flush()
    if sys.platform == "win32" and "AppData" in settings.DATA_DIR.parts:
        print(
            "Uninstalling the Microsoft Store's Python can erase data in AppData. To be safe, stop"
            f" uhweb and move its data folder to {Path.home() / WINDOWS_FOLDER}.",
            file=sys.stderr,
        )
    print(f"Data is kept in {settings.DATA_DIR}. Press Ctrl-C to stop.", file=sys.stderr)
    return first_page


def _announce_to_phones(port: int) -> None:
    if not settings.LAN:
        print("Only this computer can reach it. For phones, use Connect phones in its menu.")
    elif ip := lan_address():
        url = f"http://{ip}:{port}/"
        print(f"Phones on the same network open {url}")
        with suppress(UnicodeEncodeError):  # Output in an old code page has no blocks to draw with.
            "▀▄█".encode(sys.stdout.encoding)
            segno.make_qr(url).terminal(out=sys.stdout, compact=True, border=2)
    else:
        print("This computer is on no network, so phones cannot reach it yet.")


def _is_desktop() -> bool:
    if os.environ.get("CI") or os.environ.get("SSH_CONNECTION"):
        return False
    has_display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return sys.platform in ("win32", "darwin") or bool(has_display)
