"""The odds of what is done to the scene, and who in it a blow puts at risk."""

from msgspec.structs import replace

from characters.rolls.odds import odds_of
from combat.order_view import name_for
from combat.tracker.controls import Option, Preview
from combat.tracker.power_preview import add_bystanders, needs_text
from rules.combat.blow import WIDE, Blow
from rules.combat.moves import Move, SceneMove
from rules.combat.props import Countdown, Thing
from rules.combat.restraints import takes_no_action
from rules.combat.scene.deeds import check_scene, is_deed, scene_feat
from rules.combat.scene.doing import Doing
from rules.combat.scene.events import Maneuver
from rules.combat.scene.vehicles import driven_by, pace_after
from rules.combat.state import Fighter
from rules.feats import Feat, Need
from rules.table import Color
from rules.wording import counted, shift_text

_WHAT_IT_DOES: dict[str, str] = {
    SceneMove.RESCUE: "They are taken to safety.",
    SceneMove.HOSTAGE: "Attacks on the captor lose 2 CS, and a miss hits the hostage.",
    SceneMove.GUARD: "You take the next blow that is meant for them.",
    SceneMove.COVER: "Attacks from a distance lose 2 CS while you stay there.",
    SceneMove.LIFT: "Its material is armor against physical attacks. Your own rolls lose 2 CS.",
    SceneMove.END_HAZARD: "Success ends it for everyone.",
    SceneMove.BOARD: "Whoever finds the wheel free takes it.",
    SceneMove.SWERVE: "Everyone rolls for control, and whoever fails loses this turn’s move.",
    SceneMove.RAM: "It cannot be missed. A crash follows, which may hurt those aboard.",
}


def scene_preview(doing: Doing, move: Move) -> Preview:
    """For a deed, or an attack on a thing. Raises the engine's refusal."""
    check_scene(doing, move)
    feat, preview = scene_feat(doing, move), Preview()
    thing = None if is_deed(move) else doing.prop(Thing)
    if thing and thing.vehicle and feat:
        labels = dict.fromkeys(Color, "hit") | {Color.WHITE: "miss"}
        preview.odds, preview.by_result = odds_of(feat, move.name, labels), True
        preview.gist.append(f"against {thing.strength.label} Body")
        preview.notes.append("A hit makes the vehicle roll its Body, to see what it loses.")
        return preview
    if feat:
        _add_roll(preview, feat, thing, move)
    elif not thing:
        preview.notes.append("No roll.")
    preview.notes += filter(None, [_what_it_does(doing, move)])
    if takes_no_action(move, doing.actor, doing.people):
        preview.notes.append("It takes no action.")
    return preview


def _add_roll(preview: Preview, feat: Feat, thing: Thing | None, move: Move) -> None:
    if feat.need is Need.IMPOSSIBLE:
        beyond = thing and f"This cannot break {thing.name}, which is {thing.strength.label}."
        preview.warnings.append(beyond or "No roll is good enough. It takes the Judge’s leave.")
        return
    if feat.need.color:
        preview.odds = odds_of(feat, move.name)
    preview.notes.append(needs_text(feat))
    if thing:
        preview.notes.append(f"Success breaks its {thing.strength.label} material.")


def _what_it_does(doing: Doing, move: Move) -> str:
    if move.id == SceneMove.TASK and (task := (countdown := doing.prop(Countdown)).task):
        more = counted(task.successes - countdown.successes, "more success", "more successes")
        return f"A roll of {doing.fight.edition.full_name(task.stat)}. Stopping it takes {more}."
    if move.id == SceneMove.DRIVE:
        thing, vehicle = driven_by(doing.fight, doing.actor)
        pace = pace_after(doing.fight, vehicle, Maneuver(doing.act.choice or Maneuver.FASTER))
        return f"{thing.name} then goes {counted(pace, 'area')} a turn."
    return _WHAT_IT_DOES.get(move.id, "")


def scene_edges(doing: Doing, move: Move) -> list[Option]:
    """The talents that would shift this deed's roll."""

    def feat_with(*edges: str) -> Feat | None:
        return scene_feat(replace(doing, act=replace(doing.act, edges=edges)), move)

    plain = feat_with()
    return [
        Option(edge.id, f"{shift_text(edge.shift)} {edge.bonus.note}", edge.id in doing.act.edges)
        for edge in doing.actor.profile.edges
        if plain and edge.bonus.note and feat_with(edge.id) != plain
    ]


def add_risks(preview: Preview, blow: Blow, targets: list[Fighter], *, public: bool) -> None:
    """These come before any other warning."""
    if not blow.move.is_attack or not targets:
        return
    name = name_for(blow.target, public=public)
    if blow.move.weapon and blow.needs_a_bullseye:
        preview.warnings.insert(0, f"{name} is inside a vehicle: only a bullseye gets in.")
    if blow.move.weapon and (hostage := blow.hostage):
        shield = name_for(hostage, public=public)
        preview.warnings.insert(0, f"A miss hits {shield}, whom {name} holds as a shield.")
    if blow.move.spread not in WIDE:
        add_bystanders(preview, targets, public=public)
