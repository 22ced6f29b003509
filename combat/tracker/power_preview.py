"""What a use, a stunt or a struggle will do, as far as its reader may know."""

from msgspec.structs import replace

from characters.rolls.odds import odds_of
from combat.order_view import name_for, names_for
from combat.tracker.controls import Option, Preview
from combat.tracker.witnessed import Witnessed
from rules.attack_forms import AttackForm
from rules.combat.actions import Act
from rules.combat.blow import WIDE, Blow
from rules.combat.casting import strength_of
from rules.combat.freeing import helpers_feat, own_feat, stat_to_escape, state_chosen
from rules.combat.grabbing import borrowable, grabbable, thing_grabbed
from rules.combat.moves import FREE_ANOTHER, own_ways_out, ways_to_help
from rules.combat.order import in_view
from rules.combat.restraints import karma_price, takes_no_action
from rules.combat.state import Fighter, Side
from rules.combat.using import power_feat, stunt_feat
from rules.descriptions import describe
from rules.feats import Feat
from rules.mechanics import Borrow, Bring, Fill
from rules.stats import Stat
from rules.wording import listed


def needs_text(feat: Feat) -> str:
    return f"Needs {feat.need}: {feat.chance()}%." if feat.need.color else f"{feat.need}.".title()


def _show_roll(preview: Preview, feat: Feat, what: str) -> None:
    if feat.need.color and preview.odds is None:
        preview.odds = odds_of(feat, what)
    preview.notes.append(needs_text(feat))


def add_struggle(preview: Preview, blow: Blow, *, public: bool) -> None:
    helping = blow.move is FREE_ANOTHER
    marks = ways_to_help(blow.target) if helping else own_ways_out(blow.actor)
    if not marks:
        return
    mark = state_chosen(marks, blow.act)
    feat = helpers_feat(blow, mark) if helping else own_feat(blow.fight, blow.act, blow.actor, mark)
    source = mark.source and blow.fight.fighters.get(mark.source.id)
    maker = source.who if source else mark.source
    if feat is None:
        preview.notes.append(f"{mark.name} ends, with no roll.")
    elif public and maker and maker.veiled:
        preview.notes.append(f"A roll against the rank behind it. Success ends {mark.name}.")
    else:
        _show_roll(
            preview, feat, blow.fight.edition.short_name(stat_to_escape(mark) or Stat.STRENGTH)
        )
        if feat.chance() == 0:
            _give_up(preview)


def add_what_was_seen(preview: Preview, seen: Witnessed, actor: Fighter, act: Act) -> None:
    """The rank behind a state may be secret, but not that it has proved too much."""
    marks = own_ways_out(actor)
    unknown = marks and not (preview.odds or preview.hopeless) and act.shift <= 0
    if unknown and seen.too_hard(actor, state_chosen(marks, act)):
        _give_up(preview)


def _give_up(preview: Preview) -> None:
    preview.hopeless = True
    preview.warnings.append(
        "Too hard: no roll is good enough. It takes help, or the Judge’s leave."
    )


def add_use(preview: Preview, blow: Blow, targets: list[Fighter], *, public: bool) -> None:
    use = blow.move.use
    assert use is not None
    rule = replace(use.rule, name="", stunt=False, number=strength_of(blow), columns=0, karma=0)
    rule = replace(rule, range=use.range)
    preview.notes.insert(0, describe(rule, edition=blow.fight.edition) + ".")
    if takes_no_action(blow.move, blow.actor, targets):
        preview.notes.append("It takes no action.")
    bring = use.rule.result(Bring)
    recruit = blow.fight.bench.get(blow.act.choice) if bring and not bring.copy else None
    if use.rule.roll is None or (bring and not bring.copy and recruit is None):
        return
    subject = recruit.who if recruit else blow.target.who
    if public and subject.veiled and use.rule.roll.against and subject is not blow.actor.who:
        return
    if feat := power_feat(blow):
        stat = use.rule.roll.stat
        _show_roll(preview, feat, blow.fight.edition.short_name(stat) if stat else use.source)


def add_stunt(preview: Preview, blow: Blow) -> None:
    move = blow.move
    if move.stunt and move.learning:
        feat = stunt_feat(blow.fight, blow.act, blow.actor, move)
        preview.odds, preview.by_result = odds_of(feat, "The stunt"), False
        attempt = f"Try {move.stunt.attempts + 1} at this stunt comes first."
        preview.notes[:0] = [attempt, needs_text(feat)]
    if move.is_flourish:
        preview.notes.append("What it achieves is the Judge’s call.")
    if price := karma_price(blow.actor, move):
        preview.notes.append(f"It costs {price} Karma.")


def add_area(preview: Preview, blow: Blow, targets: list[Fighter], *, public: bool) -> None:
    fight, move = blow.fight, blow.move
    if move.spread not in WIDE:
        return
    if blow.act.places and move.use and move.use.rule.result(Fill):
        seen = in_view(fight, public=public)
        targets = [f for f in seen if fight.area_of(f) in blow.act.places and not f.withdrawn]

    def names(fighters: list[Fighter]) -> str:
        return listed([name_for(f, public=public) for f in fighters])

    preview.notes.append(f"It takes in {names(targets)}." if targets else "Nobody is seen there.")
    preview.gist.append(f"takes in {names(targets) or 'nobody'}")
    friends = [f for f in targets if f is not blow.actor and fight.allied(f, blow.actor)]
    if friends and move.is_attack:
        preview.warnings.insert(0, f"Friends are in the way: {names(friends)}.")
    if move.is_attack:
        add_bystanders(preview, targets, public=public)


def add_bystanders(preview: Preview, targets: list[Fighter], *, public: bool) -> None:
    if people := [f for f in targets if f.side is Side.BYSTANDERS]:
        whom = names_for(people, public=public)
        preview.warnings.insert(0, f"This would reach bystanders: {whom}.")


def add_loot(preview: Preview, blow: Blow, *, secret: bool) -> None:
    """A foe's sheet is not laid open: the rules pick for a player."""
    move = blow.move
    if secret:
        return
    if move.use and move.use.rule.result(Borrow):
        things = {power.id: power.name for power in borrowable(blow.target)}
        usual = next(iter(things), "")
    elif move.weapon and move.weapon.form is AttackForm.GRAB and not move.use:
        things = {item.id: item.name for item in grabbable(blow.target)}
        item = thing_grabbed(replace(blow, act=replace(blow.act, choice="")))
        usual = item.id if item else ""
    else:
        return
    chosen = blow.act.choice if blow.act.choice in things else usual
    preview.loot = [Option(key, name, key == chosen) for key, name in things.items()]
