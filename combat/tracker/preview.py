"""The odds of an action before it is rolled, as far as its reader may know them."""

from msgspec.structs import replace

from campaigns.seats import Seat
from characters.hyper.selectors import price_of
from characters.rolls.odds import odds_of
from combat.maps.ranges import measured, melee_reach, pairs_in
from combat.order_view import name_for
from combat.play.approach import Approach, approach_for, as_if_there
from combat.summons import fill_bench
from combat.table import Table
from combat.tracker.controls import Preview as Preview
from combat.tracker.deeds import deed_of, whom_of
from combat.tracker.power_preview import (
    add_area,
    add_loot,
    add_struggle,
    add_stunt,
    add_use,
    add_what_was_seen,
    needs_text,
)
from combat.tracker.scene_preview import add_risks, scene_edges, scene_preview
from combat.tracker.situation import edges_for, tactics_for
from combat.tracker.witnessed import Witnessed
from rules.attack_forms import AttackForm, Effect
from rules.combat.acting import changes_mind, free_form_feat, obstacle, targets_of
from rules.combat.actions import Act
from rules.combat.blow import Blow
from rules.combat.casting import is_willing
from rules.combat.defenses import can_defend
from rules.combat.exertion import exhausted_by, summoning_feat
from rules.combat.holds import squeeze_damage, squeeze_feat, squeeze_is_rolled
from rules.combat.initiative import count_chosen, extra_attacks_feat
from rules.combat.moves import SCENE_MOVES, Move, Special, move_for
from rules.combat.resisting import resistance_feat
from rules.combat.restraints import check_powers, takes_no_action
from rules.combat.scene.deeds import check_scene, is_deed
from rules.combat.scene.doing import Doing
from rules.combat.scene.staging import staged
from rules.combat.state import Defense, Fight, Fighter
from rules.errors import RuleError
from rules.feats import Need, prepare
from rules.stats import Stat
from rules.table import Color
from rules.tries import trait_of
from rules.wording import counted, listed, signed

_CHECKS = (Effect.SLAM, Effect.STUN, Effect.KILL)
_NEEDS_NO_REACH = (AttackForm.CHARGE, AttackForm.ESCAPE)
_STANCES = {
    Defense.EVADE: "No attack this turn. Roll to evade each melee attack, as it comes.",
    Defense.BLOCK: "No attack this turn. Strength is armor against each blunt, edged, thrown or "
    "force attack, rolled as it comes.",
}
_EVADING_ONE = "No attack this turn. Roll to evade the melee attacks of one foe."


def preview_of(seat: Seat, table: Table, act: Act, *, approach: bool = False) -> Preview:
    """With `approach`, whoever is too far away moves in first."""
    fight, public, deed = table.fight, not seat.is_judge, "Roll"
    way, edges, tactics = None, [], []
    try:
        actor = fight.fighter(act.actors[0])
        ready = staged(fight, act)
        move = move_for(actor, ready)
        edges, tactics = edges_for(actor, move, act), tactics_for(actor, move, act)
        way = None if obstacle(fight, actor, move, by_judge=True) else approach_for(table, act)
        deed = deed_of(fight, ready, public=public, moving=bool(way and approach))
        fill_bench(fight, seat.campaign, act, public=public)
        if way and approach and way.short:
            whom = whom_of(fight, ready, actor, move, public=public)
            deed = f"Move toward {whom}" if way.spots else "Wait for the next turn"
            preview = _on_the_way(whom, way, act)
        else:
            there, act = as_if_there(table, act, way) if way and approach else (table, act)
            preview = _preview(there.fight, measured(there, act, public=public), public=public)
        if public and move.id == Special.BREAK_FREE:
            add_what_was_seen(preview, Witnessed(seat, table), actor, act)
    except RuleError as error:
        preview = Preview(warnings=[str(error)])
    preview.deed, preview.edges, preview.tactics = deed, preview.edges or edges, tactics
    preview.may_move, preview.stays = way is not None, not approach
    return preview


def _on_the_way(whom: str, way: Approach, act: Act) -> Preview:
    if len(way.short) < len(act.actors):
        return Preview(warnings=[f"Not all can get to {whom}. Those who do can then attack."])
    return Preview(warnings=[f"Getting to {whom} takes more than this turn."])


def _preview(fight: Fight, act: Act, *, public: bool) -> Preview:
    actor = fight.fighter(act.actors[0])
    move = move_for(actor, act)
    targets = targets_of(fight, act, actor, move)
    free = takes_no_action(move, actor, targets)
    changed = not (act.force or free) and changes_mind(fight, actor, move, targets)
    blow = Blow(fight, act, actor, targets[0] if targets else actor, move, changed)
    doing = Doing(fight, act, actor, targets[:1] if act.actors[1:] else targets, changed)
    preview = _of_the_scene(doing, move) or _of_the_move(blow, public)
    if move.use:
        add_use(preview, blow, targets, public=public)
    add_area(preview, blow, targets, public=public)
    add_stunt(preview, blow)
    add_risks(preview, blow, targets, public=public)
    if refusal := _refusal(blow, targets, public=public):
        preview.warnings = [refusal]
    if power := exhausted_by(actor, act, move):
        preview.price = price_of(actor, power, fight.edition, act.burn_out)
        feat = summoning_feat(actor, power, fight.edition)
        preview.odds = preview.odds or odds_of(feat, power.name)
    if changed:
        stat = fight.edition.short_name(Stat.BALANCE)
        preview.warnings.append(f"Not what was declared: changing takes a yellow {stat} roll.")
    return preview


def _of_the_scene(doing: Doing, move: Move) -> Preview | None:
    """None for a blow at people, even with a thing."""
    if not (is_deed(move) or (doing.act.prop and not doing.people)):
        if move.id in SCENE_MOVES or doing.act.prop:
            check_scene(doing, move)
        return None
    preview = scene_preview(doing, move)
    preview.edges = scene_edges(doing, move) if is_deed(move) else []
    far = doing.act.distances.get(doing.actor.id, {}).get(doing.act.prop, 0)
    weapon = move.weapon
    near_only = weapon and not weapon.form.row.ranged and weapon.form not in _NEEDS_NO_REACH
    if weapon and near_only and far > melee_reach(doing.actor, weapon):
        preview.warnings.insert(0, "That is out of arm’s reach on the map.")
    return preview


def _of_the_move(blow: Blow, public: bool) -> Preview:
    fight, act, actor, move = blow.fight, blow.act, blow.actor, blow.move
    if move.stance:
        one_foe = move.stance is Defense.EVADE and fight.edition.evades_one_foe
        return Preview(notes=[_EVADING_ONE if one_foe else _STANCES[move.stance]])
    if move.id == Special.EXTRA_ATTACKS:
        return _of_extra_attacks(actor, count_chosen(actor, act.choice))
    if move.id == Special.FEAT:
        trait = trait_of(actor, act.trait)
        what = fight.edition.short_name(trait.stat) if trait.stat else trait.power_name
        odds = odds_of(free_form_feat(fight, act, actor, blow.changed), what)
        return Preview(odds, notes=[needs_text(odds.feat)])
    preview = Preview()
    if move.id in (Special.BREAK_FREE, Special.FREE_ANOTHER):
        add_struggle(preview, blow, public=public)
    elif blow.target is not actor:
        return _against_target(blow, public)
    return preview


def _of_extra_attacks(actor: Fighter, wanted: int) -> Preview:
    edition = actor.edition
    odds = odds_of(extra_attacks_feat(actor, wanted), edition.short_name(Stat.OFFENSE))
    won, lost = signed(edition.extra_attack_shift), signed(edition.failed_extra_attack_shift)
    stakes = f"{wanted} blows or shots at {won} CS, or else one at {lost} CS."
    return Preview(odds, notes=[needs_text(odds.feat), stakes])


def _refusal(blow: Blow, targets: list[Fighter], *, public: bool) -> str:
    """Why the engine would turn it down. The panel says why someone can do nothing at all."""
    fight, actor, move = blow.fight, blow.actor, blow.move
    barred, idle = (obstacle(fight, actor, tried, by_judge=True) for tried in (move, None))
    if barred and not idle and not blow.act.force:
        return barred
    try:
        check_powers(fight, blow.act, actor, move, targets, by_judge=not public)
    except RuleError as error:
        return str(error)
    return ""


def _against_target(blow: Blow, public: bool) -> Preview:
    name = name_for(blow.target, public=public)
    secret = public and blow.target.who.veiled
    if blow.move.id == Special.AID:
        return Preview(notes=[f"Aid needs no roll. {name} stops dying, and is out for 1d10 hours."])
    preview = Preview()
    if blow.act.areas is None and blow.areas:
        _add_distance(preview, blow, counted(blow.areas, "area"), name)
    if blow.move.weapon and not blow.form.row.ranged and blow.form not in _NEEDS_NO_REACH:
        _add_others_out_of_reach(preview, blow, public=public)
    if blow.move.id == Special.SQUEEZE:
        _add_squeeze(preview, blow, name, secret=secret)
    elif blow.move.weapon:
        _add_attack_roll(preview, blow, name, public=public)
    add_loot(preview, blow, secret=secret)
    if not secret and blow.immune:
        preview.warnings.append(f"This cannot affect {name}.")
    elif blow.move.hurts:
        _add_blow(preview, blow, name, public=public)
    elif blow.move.threat and not is_willing(blow):
        _add_resistance(preview, blow, name, secret=secret)
    return preview


def _add_squeeze(preview: Preview, blow: Blow, name: str, *, secret: bool) -> None:
    if squeeze_is_rolled(blow):
        preview.odds = odds_of(squeeze_feat(blow), blow.fight.edition.short_name(Stat.STRENGTH))
        preview.notes.append(f"{name} resists with Endurance, by reaching the same color.")
    else:
        preview.notes.append("A full hold needs no roll.")
    _add_damage(preview, *squeeze_damage(blow), name, secret=secret)


def _add_resistance(preview: Preview, blow: Blow, name: str, *, secret: bool) -> None:
    feat, threat = resistance_feat(blow), blow.move.threat
    assert feat.intensity is not None
    assert threat is not None
    intensity, stat = feat.intensity.label, blow.fight.edition.full_name(threat.resisted_by)
    gist = f"{name} resists {intensity} intensity with {stat}"
    if not secret:
        works = f"{100 - feat.chance()}%" if feat.chance() else "Certain"
        when = " on a hit" if blow.move.weapon else ""
        gist = f"{works} to work{when}: {intensity} intensity against {name}’s {stat}"
    preview.gist.append(gist)
    preview.notes.append(f"{gist}.")
    if not secret and feat.need is Need.AUTOMATIC:
        preview.warnings.append(f"This cannot affect {name}.")


def _add_others_out_of_reach(preview: Preview, blow: Blow, *, public: bool) -> None:
    """Of several targets, all but the first."""
    distances, pairs = blow.act.distances, pairs_in(blow.fight, blow.act)
    reach = melee_reach(blow.actor, blow.weapon)
    far = {foe.id: foe for by, foe in pairs if distances.get(by.id, {}).get(foe.id, 0) > reach}
    if names := [name_for(foe, public=public) for foe in far.values() if foe is not blow.target]:
        verb = "are" if len(names) > 1 else "is"
        preview.warnings.append(f"{listed(names)} {verb} out of arm’s reach on the map.")


def _add_distance(preview: Preview, blow: Blow, areas: str, name: str) -> None:
    form = blow.move.weapon.form if blow.move.weapon else None
    if form is AttackForm.CHARGE:
        preview.notes.append(f"A charge of {areas}, by the map.")
    elif (
        form is None or form.row.ranged or (blow.areas or 0) <= melee_reach(blow.actor, blow.weapon)
    ):
        preview.notes.append(f"Range {areas}, by the map.")
    elif form is not AttackForm.ESCAPE:
        preview.warnings.append(f"{name} is out of arm’s reach on the map.")


def _add_attack_roll(preview: Preview, blow: Blow, name: str, *, public: bool) -> None:
    secret = public and blow.target.who.veiled
    feat, form = blow.feat(), blow.form
    edition = blow.fight.edition
    if form is AttackForm.ESCAPE and secret and edition.escape_weighs_strength:
        known = (shift for shift in feat.shifts if shift.reason != "Strength")
        feat = prepare(feat.base, known, edition=edition)
        preview.notes.append(f"Before the shift for how much stronger or weaker {name} is.")
    worst = blow.act.worst_color or Color.RED
    labels = {color: form.effect(min(color, worst, key=lambda c: c.level)).value for color in Color}
    if blow.move.threat or blow.move.use:
        labels = {color: "miss" if label == "miss" else "hit" for color, label in labels.items()}
    if blow.needs_a_bullseye:
        labels[Color.GREEN] = "miss"
    preview.odds = odds_of(feat, edition.short_name(blow.stat), labels)
    preview.by_result = True
    # Where a dodge is chosen beforehand, most blows meet no defense. A foe's habits are secret.
    defended = not edition.dodge_lasts_a_turn or blow.target.dodging or blow.target.turn.stance
    if defended and can_defend(blow) and blow.act.defense is not Defense.NONE:
        preview.notes.append(f"Before {name}’s defense.")


def _also_unhurt(blow: Blow, *, public: bool) -> list[str]:
    """Of a group's other targets, those whose protection stops it."""
    keys = () if blow.sweeping else blow.act.targets[1:]
    others = (replace(blow, target=blow.fight.fighter(key)) for key in keys)
    known = (other for other in others if not (public and other.target.who.veiled))
    return [other.target.who.name for other in known if other.protection() >= other.damage]


def _add_blow(preview: Preview, blow: Blow, name: str, *, public: bool) -> None:
    damage, protection = blow.damage, blow.protection()
    secret = public and blow.target.who.veiled
    if others := _also_unhurt(blow, public=public):
        unhurt = [name] * (not secret and protection >= damage) + others
        preview.warnings.append(f"This cannot hurt {listed(unhurt)}.")
    checks = [check.value for check in _CHECKS if check in map(blow.form.effect, Color)]
    if not secret and blow.barriers_broken:
        preview.notes.append(f"A hit breaks the field over {name}, and harms nobody inside.")
    elif secret or not checks or not 0 < damage == protection:
        _add_damage(preview, damage, protection, name, secret=secret)
    else:
        preview.warnings.append(
            f"{name}’s {protection} protection only just stops it: no damage, "
            f"but a {' or '.join(checks)} result still counts."
        )


def _add_damage(preview: Preview, damage: int, protection: int, name: str, *, secret: bool) -> None:
    if secret or not protection:
        preview.notes.append(f"A hit does {damage}{', less any protection' if secret else ''}.")
        preview.gist.append(f"{damage} damage")
    elif damage > protection:
        left = damage - protection
        preview.notes.append(f"A hit does {damage} − {protection} protection = {left}.")
        preview.gist.append(f"{left} gets through")
    else:
        preview.warnings.append(f"This cannot hurt {name}: {protection} protection stops {damage}.")
