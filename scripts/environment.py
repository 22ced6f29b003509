"""Sets up .venv from the lock file, with nothing but the standard library to begin with."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.util import find_spec
from pathlib import Path
from urllib.request import urlopen

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / ".tools"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# As uv and pip word a full disk or quota on Linux, macOS and Windows.
_NO_ROOM = re.compile(rb"(os error|Errno) (28|69|112|122)\b")


def prepare(*, for_tests: bool) -> None:
    """Quick, and needs no network, once everything is there."""
    command = [_find_uv() or _install_uv(), "sync", "--frozen", "--inexact", "--quiet"]
    if not PYTHON.exists():
        say(f"Installing uhweb's libraries into {VENV}...")
        command += ["--python", sys.executable]
    if not for_tests:
        command.append("--no-dev")
    if os.environ.get("DATABASE_URL", "").startswith(("postgres", "psql", "pgsql")):
        command += ["--extra", "postgres"]
    _install(command, "uhweb's libraries")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _find_uv() -> str | None:
    own = os.pathsep.join(str(TOOLS / "uv" / folder) for folder in ("bin", "Scripts"))
    return shutil.which("uv", path=own) or shutil.which("uv")


def _install_uv() -> str:
    say(f"Installing uv into {TOOLS}...")
    pip = ["-m", "pip"] if find_spec("pip") else [str(_download_pip() / "pip")]
    options = ["--quiet", "--upgrade", "--disable-pip-version-check", "--only-binary", ":all:"]
    _install([sys.executable, *pip, "install", *options, "--target", str(TOOLS / "uv"), "uv"], "uv")
    return _find_uv() or sys.exit(f"uhweb: uv was not found in {TOOLS}. Install uv, and try again.")


def _download_pip() -> Path:
    """Debian's Python comes without pip. The lock file names a wheel that runs as it is."""
    packages = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    wheel = next(package for package in packages if package["name"] == "pip")["wheels"][0]
    try:
        with urlopen(wheel["url"], timeout=60) as reply:
            content = reply.read()
    except OSError as error:
        sys.exit(f"uhweb: Could not download pip. The first start needs the internet. ({error})")
    if f"sha256:{hashlib.sha256(content).hexdigest()}" != wheel["hash"]:
        sys.exit("uhweb: The download of pip does not match the lock file. Try again.")
    TOOLS.mkdir(exist_ok=True)
    path = TOOLS / "pip.whl"
    path.write_bytes(content)
    return path


def _install(command: list[str], what: str) -> None:
    """Standard input and output are left alone: they are for uhweb's password and results."""
    overrides = {
        "UV_PROJECT_ENVIRONMENT": str(VENV),
        "VIRTUAL_ENV": str(VENV),
        "PIP_REQUIRE_VIRTUALENV": "false",
        "PIP_ROOT_USER_ACTION": "ignore",
        "PIP_USER": "false",
    }
    result = subprocess.run(
        command,
        cwd=ROOT,
        env=os.environ | overrides,
        stdin=subprocess.DEVNULL,
        stdout=sys.stderr,
        stderr=subprocess.PIPE,
    )
    is_full = result.returncode and _NO_ROOM.search(result.stderr)
    if is_full and PYTHON.with_stem("uhweb").exists():
        # uv writes even with nothing to install, and a backup matters most just now.
        say("The disk is too full to check uhweb's libraries. Going on with those installed.")
        return
    sys.stderr.buffer.write(result.stderr)
    if result.returncode:
        reason = "The disk is full." if is_full else "The first start needs the internet."
        sys.exit(f"uhweb: Could not install {what}. {reason}")
