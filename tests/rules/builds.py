from rules.build import Build
from rules.stats import ABILITIES, Stat


def build_with(*, each=10, **fields):
    """A build whose abilities are all `each`, apart from those named."""
    abilities = {stat: fields.pop(stat.value, each) for stat in ABILITIES}
    halves = {Stat(half): score for half, score in fields.pop("halves", {}).items()}
    return Build(abilities=abilities, secondaries=halves, **fields)
