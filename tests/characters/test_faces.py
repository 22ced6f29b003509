import re
from pathlib import Path

from django.conf import settings

from characters.faces.library import ICONS, LOOKS


def test_the_sprite_holds_exactly_the_listed_icons():
    sprite = Path(settings.ASSETS_DIR, "static/icons/sprite.svg").read_text()
    assert set(re.findall(r'<symbol id="([^"]+)"', sprite)) == set(ICONS)


def test_every_icon_that_the_data_names_is_listed():
    named = {*LOOKS.spare, *(look.icon for look in LOOKS.scenery.values())}
    for table in (LOOKS.actions, LOOKS.attack_forms, LOOKS.conditions):
        named.update(table.values())
    assert named <= set(ICONS)
