from msgspec.structs import replace

from rules.build import Conditional
from rules.stats import Stat
from tests.factories import make_build


def _marked(power, number, conditional, **sheet):
    build = make_build(powers={power: number}, **sheet)
    return replace(build, powers=(replace(build.powers[0], id="p", conditional=conditional),))


def exhausting(power="Force Blast", number=20, **sheet):
    """The power's id is `p`."""
    return _marked(power, number, Conditional.HYPEREXHAUSTIVE, **sheet)


def surging(power="Force Blast", number=20, **sheet):
    return _marked(power, number, Conditional.HYPERKINETIC, **sheet)


def raging(stat="strength", **sheet):
    return replace(make_build(**sheet), hyperkinetic={Stat(stat): "Anger"})
