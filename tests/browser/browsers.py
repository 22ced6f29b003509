"""Finding a browser for Playwright to drive."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

ADVICE = (
    "Browser tests need Chromium, Chrome or Edge. Install one (on Debian: apt install chromium), "
    "or set UHWEB_TEST_BROWSER to its path."
)

COMMANDS = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
    "microsoft-edge-stable",
]
MAC_APPS = ["Chromium", "Google Chrome", "Microsoft Edge"]
WINDOWS_FOLDERS = ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"]
WINDOWS_PROGRAMS = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"]


def find_browser(playwright):
    candidates = [
        os.environ.get("UHWEB_TEST_BROWSER"),
        *map(shutil.which, COMMANDS),
        *(f"/Applications/{app}.app/Contents/MacOS/{app}" for app in MAC_APPS),
        *(
            Path(os.environ[folder], program)
            for folder in WINDOWS_FOLDERS
            if folder in os.environ
            for program in WINDOWS_PROGRAMS
        ),
        playwright.chromium.executable_path,
    ]
    return next((str(path) for path in candidates if path and Path(path).is_file()), None)


def install_browser(playwright):
    """Playwright's own Chromium, where it can be downloaded."""
    command = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
    with suppress(subprocess.TimeoutExpired):
        subprocess.run(command, check=False, timeout=600)
    return find_browser(playwright)
