"""Rebuilds static/icons/sprite.svg from the list in characters/faces/icons.toml. It needs npm."""

import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = "@iconify-json/game-icons@1.2.4"
CREDIT = "By Lorc, Delapouite and the other artists of game-icons.net. CC BY 3.0."


def drawings() -> dict[str, dict[str, str]]:
    npm = shutil.which("npm") or sys.exit("Install npm first.")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([npm, "pack", "--silent", PACKAGE], cwd=folder, check=True)
        with tarfile.open(next(Path(folder).glob("*.tgz"))) as archive:
            return json.load(archive.extractfile("package/icons.json"))["icons"]


def main() -> None:
    groups = tomllib.loads((ROOT / "characters/faces/icons.toml").read_text("utf-8"))
    keys = sorted(key for group in groups.values() for key in group)
    drawn = drawings()
    if missing := [key for key in keys if key not in drawn]:
        sys.exit(f"{PACKAGE} has no {', '.join(missing)}.")
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg"><!-- {CREDIT} -->']
    for key in keys:
        # With no fill of its own, a drawing takes that of whatever uses it.
        body = drawn[key]["body"].replace(' fill="currentColor"', "")
        lines.append(f'<symbol id="{key}" viewBox="0 0 512 512">{body}</symbol>')
    sprite = ROOT / "static/icons/sprite.svg"
    sprite.write_text("\n".join([*lines, "</svg>\n"]), "utf-8", newline="\n")
    print(f"{len(keys)} icons, {sprite.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main()
