"""States and switches beginning and ending, in a fight or between fights."""

from msgspec.structs import replace

from rules.harm.events import Check, Marked, StateChanged, Toggled, Turnabout
from rules.harm.marks import Mark, Setting
from rules.harm.scene import Scene
from rules.harm.vitals import HOUR, TURN, Body, State
from rules.harm.wounds import check_for_life
from rules.mechanics import Lasts, Toggle
from rules.mechanics import State as Bundle
from rules.ready import Ready
from rules.stats import Stat

MAX_STATES = 40
"""On one body. Past this, the oldest ends."""


def ending_of(scene: Scene, body: Body, state: Bundle, number: int) -> int | None:
    """When a state that begins now runs out, if it does."""
    match state.lasts:
        case Lasts.TURNS:
            return scene.after(scene.d10("duration") if state.count is None else state.count)
        case Lasts.BREATH:
            return scene.after(body.number(Stat.STAMINA))
        case Lasts.HOURS:
            return scene.now + HOUR * (number if state.count is None else state.count)
    return None


def bear(scene: Scene, body: Body, mark: Mark) -> None:
    """It takes the place of any state of the same name."""
    others = [other for other in body.marks if other.name != mark.name]
    body.marks = (*others, replace(mark, fight=scene.fight_id))[-MAX_STATES:]
    seconds = None
    if mark.until is not None:
        by_the_hour = mark.state is not None and mark.state.lasts is Lasts.HOURS
        seconds = mark.until - (scene.now if by_the_hour else scene.after(0))
        seconds = max(seconds, TURN)
    source = None if mark.source is None or mark.source.id == body.who.id else mark.source
    scene.events.append(Marked(body.who, mark.name, source, seconds, mark.kept_up, mark.way_out))


def end_state(scene: Scene, body: Body, mark: Mark, *, quietly: bool = False) -> None:
    most = body.profile.health
    body.marks = tuple(other for other in body.marks if other.name != mark.name)
    if body.settings:
        body.settings = tuple(s for s in body.settings if not s.toggle.startswith(f"{mark.id}."))
    if not quietly:
        scene.events.append(StateChanged(body.who, Turnabout.UNMARKED, name=mark.name))
    _pay_for_lost_health(scene, body, most)


def _pay_for_lost_health(scene: Scene, body: Body, most: int) -> None:
    """Wounds that only a boost was carrying are a kill result once it goes."""
    vitals = body.vitals
    if body.excess_damage and vitals.damage < most and vitals.state is State.UP:
        vitals.damage = body.profile.health
        check_for_life(scene, body, Check.KILL)


def set_toggle(scene: Scene, body: Body, toggle: Ready[Toggle], on: bool) -> None:
    state, most = toggle.rule.state, body.profile.health
    until = ending_of(scene, body, state, toggle.number) if on else None
    others = tuple(setting for setting in body.settings if setting.toggle != toggle.id)
    as_it_starts = on is toggle.rule.starts_on and until is None
    body.settings = others if as_it_starts else (*others, Setting(toggle.id, on, until))
    scene.events.append(Toggled(body.who, state.name, on, toggle.source, toggle.is_power))
    _pay_for_lost_health(scene, body, most)


def end_setting(scene: Scene, body: Body, setting: Setting) -> None:
    """Its toggle may be out of reach: taken away, or in another form."""
    toggle = next((t for t in body.profile.kit.toggles if t.id == setting.toggle), None)
    if toggle:
        set_toggle(scene, body, toggle, False)
    else:
        body.settings = tuple(other for other in body.settings if other is not setting)


def run_out(scene: Scene, body: Body) -> None:
    def over(until: int | None) -> bool:
        return until is not None and until <= scene.now

    for mark in body.marks:
        if over(mark.until):
            scene.ran_out(body, mark)
            end_state(scene, body, mark)
    for setting in body.settings:
        if over(setting.until):
            end_setting(scene, body, setting)
    body.vitals.tallies = tuple(tally for tally in body.vitals.tallies if not over(tally.until))
