"""What an imported sheet comes to in a fight, by the rules engine's own reckoning."""

import msgspec

from characters.importing.files import read_file
from characters.importing.matching import as_rankless
from rules.attack_forms import AttackForm, DamageClass
from rules.build import Build
from rules.mechanics import Movement, Tag
from rules.protection import covers_of, protection_against
from rules.ready import kit_of
from rules.weapons import improvised, weapons_of
from rules.working import working_build
from tests.importing.sheets import ABILITIES


class Played:
    def __init__(self, reading):
        self.reading, items = reading, reading.items
        self.ranks = {power["name"]: power["number"] for power in items.get("powers", ())}
        powers = [as_rankless(p) if p["number"] is None else p for p in items.get("powers", ())]
        lists = {"powers": powers, "gear": items.get("gear", [])}
        self.build = working_build(msgspec.convert({"abilities": reading.scores} | lists, Build))
        self.kit = kit_of(self.build)
        self.weapons = {w.name: w for w in weapons_of(self.build) if w.id != "punch"}
        self.attacks = {n: (w.form.value, w.damage, w.range) for n, w in self.weapons.items()}
        self.moves = {
            rule.mode.value: getattr(item, "number", 0) if rule.number is None else rule.number
            for item, rule in self.build.mechanics(Movement)
        }
        self.guesses = {
            items[m.catalog][m.index]["name"]: m.like for m in reading.matches if m.guess
        }

    def stops(self, *harms):
        """Each is a class of damage, or a hazard that an energy attack is made of."""
        return [protection_against(covers_of(self.build), _attack_of(harm)) for harm in harms]

    def warns(self, words):
        return any(words in warning for warning in self.reading.warnings)


def _attack_of(harm):
    blast = improvised(AttackForm.ENERGY, 100)
    if harm in set(DamageClass):
        return msgspec.structs.replace(blast, deals=DamageClass(harm))
    return msgspec.structs.replace(blast, tags=blast.tags | {Tag(harm)})


def reading_of(text):
    (reading,) = read_file(text.encode()).readings
    return reading


def played(lines, heading="Powers:"):
    """Her Strength is 6."""
    return Played(reading_of(f"Gloom Moth\n{ABILITIES}\n{heading}\n{lines}"))
