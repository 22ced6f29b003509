"""What every result of a use asks first: how strong it is, who is willing, and what it leaves."""

from msgspec.structs import replace

from rules.combat.blow import Blow
from rules.combat.moves import SHOCKWAVE
from rules.combat.play import Play
from rules.combat.state import Fighter
from rules.harm.marks import Mark
from rules.harm.states import bear, ending_of
from rules.mechanics import HAZARDS, Aim, Moment, Rerank, State, Use
from rules.ranks import shifted_score
from rules.ready import Ready
from rules.stats import Stat


def reuses_of(use: Ready[Use]) -> str:
    """A tally on the user."""
    return f"reuses:{use.item}"


def tried_with(use: Ready[Use]) -> str:
    """A tally on the target."""
    return f"resisted:{use.item}"


def healed_by(use: Ready[Use]) -> str:
    """A tally on the patient."""
    return f"healed:{use.item}"


def strength_of(blow: Blow) -> int:
    """The number behind a use or an affliction. The Judge may set it."""
    use, threat = blow.move.use, blow.move.threat
    if blow.act.damage is not None:
        return blow.act.damage
    if blow.move is SHOCKWAVE:
        return blow.actor.number(Stat.UPPER)
    if use is None:
        assert threat is not None
        return threat.number
    return shifted_score(use.number, -fatigue_of(blow))


def fatigue_of(blow: Blow) -> int:
    use = blow.move.use
    return blow.actor.tally(reuses_of(use)) if use and use.rule.tiring else 0


def is_willing(blow: Blow) -> bool:
    use = blow.move.use
    if use is None or use.rule.aim is Aim.FOE or blow.unbidden:
        return False
    return blow.fight.welcomes(blow.target, blow.actor)


def mark_for(play: Play, blow: Blow, state: State) -> Mark:
    """The state as this use leaves it, with the ability that its user chose filled in."""
    number, threat, tired = strength_of(blow), blow.move.threat, fatigue_of(blow)

    def chosen(rule: Rerank) -> Rerank:
        on = rule.on or ((Stat(blow.act.choice),) if blow.act.choice in set(Stat) else ())
        columns = max(rule.columns - tired, 0) if rule.columns > 0 else rule.columns
        return replace(rule, on=on, columns=columns)

    gives = tuple(chosen(rule) if isinstance(rule, Rerank) else rule for rule in state.gives)
    return Mark(
        state.name,
        state.columns,
        ending_of(play, blow.target, state, number),
        state=state if gives == state.gives else replace(state, gives=gives),
        number=number,
        source=blow.actor.who,
        item=blow.move.item,
        tags=tuple(tag for tag in HAZARDS if tag in blow.move.tags),
        resisted_by=threat.resisted_by if threat else None,
        hostile=not is_willing(blow),
        fight=play.fight_id,
    )


def put_on(play: Play, fighter: Fighter, mark: Mark) -> None:
    bear(play, fighter, mark)
    play.set_off(fighter, Moment.BEGINS, item=mark.id)
