"""The open question, as the one who is asked, the Judge and the rest of the table see it."""

from dataclasses import dataclass, field
from uuid import UUID

from campaigns.journal.lines import Line
from campaigns.seats import Seat
from characters.faces import Face
from characters.rolls.odds import KarmaChoice, Odds, karma_choice, odds_of
from combat.order_view import face_in, name_for
from combat.play.pending import Pending, pending_of
from combat.play.permissions import choices_open_to
from combat.sentences import names
from combat.table import Table
from combat.tracker.causes import causes_of, killing_blow
from combat.tracker.panel import Option
from combat.tracker.preview import Preview, preview_of
from rules.combat.actions import Act
from rules.combat.defenses import defense_feat, defense_stat, lasts_a_turn
from rules.combat.moves import Special, move_for
from rules.combat.order import in_view
from rules.combat.play import APPROVE, HOLD_BACK, LET_IT_STAND, NOBODY, REJECT, Question, Topic
from rules.combat.scene.staging import staged
from rules.combat.state import DODGING, Defense, Fighter
from rules.errors import RuleError
from rules.karma import HOLDING_BACK, STAKE
from rules.table import Color
from rules.wording import columns_text

_DEFENSES = {Defense.NONE: "Take it", Defense.LURE: "Lure"}
_PICKS = {
    Topic.REFLECT: ("Send it back", "{} reflects the attack. At whom?", "{}", "No one"),
    Topic.STEP_IN: (
        "Step in front?",
        "A hero can take the blow for {}, and give up their next action.",
        "{} steps in",
        "No one",
    ),
    Topic.SLAM_INTO: ("A slam", "{} picks the direction.", "Into {}", "Into the open"),
}
"""The heading, the prompt, the button for each choice and the one for none."""
_AT_ZERO = dict.fromkeys(Color, "knocked out") | {Color.WHITE: "dying"}


@dataclass
class Asking:
    id: UUID
    encounter_id: UUID
    topic: Topic
    name: str
    waiting_for: str
    mine: bool
    """This seat may answer."""
    heading: str = ""
    prompt: str = ""
    so_far: list[Line] = field(default_factory=list)
    choices: list[Option] = field(default_factory=list)
    karma: int | None = None
    """The balance, where Karma can be declared with the answer."""
    takes_die: bool = False
    odds: Odds | None = None
    purchase: KarmaChoice | None = None
    preview: Preview | None = None
    face: Face | None = None
    side: str = ""


def asking(seat: Seat, table: Table) -> Asking | None:
    """A paused fight asks nothing. Its question comes back when it resumes."""
    flight = None if table.encounter.paused else pending_of(table.encounter)
    if flight is None or flight.question is None or flight.question_id is None:
        return None
    question, public = flight.question, not seat.is_judge
    fighter = table.fight.fighters.get(question.fighter)
    owner = table.rows[fighter.id].character.owner if fighter else None
    for_judge = question.topic is Topic.APPROVAL or fighter is None
    view = Asking(
        id=flight.question_id,
        encounter_id=table.encounter.pk,
        topic=question.topic,
        name=name_for(fighter, public=public) if fighter else "",
        waiting_for=owner.username if owner and not for_judge else "the Judge",
        mine=bool(choices_open_to(seat, table, question)),
        choices=[Option(question.choices[0], "Go on")],
    )
    if view.mine and fighter:
        if question.topic is not Topic.APPROVAL:
            view.so_far = causes_of(table, flight, question, public=public)
        view.face, view.side = face_in(table, fighter, public=public), table.fight.side_of(fighter)
        view.takes_die = bool(question.die)
        if question.die and fighter.purse.balance >= STAKE:
            view.karma = fighter.purse.balance
        _fill_in(view, seat, table, flight, question, fighter)
    return view


def _fill_in(
    view: Asking, seat: Seat, table: Table, flight: Pending, question: Question, fighter: Fighter
) -> None:
    form, edition = question.form, seat.campaign.edition
    outcomes = _outcomes(flight, question)
    if question.topic is Topic.APPROVAL and isinstance(flight.action, Act):
        view.heading, view.prompt = "Allow it?", _request(table, fighter, flight.action)
        view.preview = preview_of(seat, table, flight.action)
        view.choices = [Option(APPROVE, "Allow and roll"), Option(REJECT, "Turn it down")]
    elif question.topic is Topic.DEFENSE and form:
        view.heading, view.prompt = "Under attack", f"How does {view.name} defend?"
        view.choices = []
        for defense in map(Defense, question.choices):
            label, detail = _DEFENSES.get(defense, defense.capitalize()), ""
            if defense is not Defense.NONE:
                stat = edition.short_name(defense_stat(fighter, form, defense))
                detail = f"{stat} {defense_feat(fighter, form, defense).column.label}"
                if lasts_a_turn(fighter, defense) and not fighter.dodging:
                    detail += f" · {columns_text(DODGING)} this turn"
            view.choices.append(Option(defense, label, detail=detail))
    elif question.topic is Topic.DECLARE_KARMA and question.feat:
        view.heading, stakes = _stakes(question, fighter, view.name)
        view.prompt = f"{stakes} Karma has to be declared first."
        view.choices = [Option(question.choices[0], "Roll without Karma")]
        # The color needed would tell the rank of whatever is being resisted.
        view.odds = (
            odds_of(question.feat, "", outcomes) if question.feat.intensity is None else None
        )
    elif question.topic is Topic.HOLD_BACK:
        view.heading = "Hold back?"
        view.prompt = "The roll is red: a kill result, which may leave the target dying."
        view.choices = [
            Option(LET_IT_STAND, "Let it stand"),
            Option(HOLD_BACK, f"Hold back for {HOLDING_BACK} Karma"),
        ]
    elif question.topic in _PICKS:
        _pick_one(view, seat, table, question)
    elif question.roll:
        labels = {color: form.effect(color).value for color in Color} if form else outcomes
        view.heading, view.choices = "Spend Karma", []
        view.purchase = karma_choice(question.roll, question.offers, labels, own=fighter.purse.own)


def _outcomes(flight: Pending, question: Question) -> dict[Color, str] | None:
    """What each color means, on a roll for one's life."""
    if question.purpose == "zero_health":
        return _AT_ZERO
    feat = question.feat or (question.roll and question.roll.feat)
    blow = killing_blow(flight, question.fighter) if question.purpose == "check" else None
    if not feat or feat.intensity is not None or not (blow or question.mortal):
        return None
    outcomes = {color: "no effect" if feat.need.met_by(color) else "dying" for color in Color}
    return outcomes | ({Color.GREEN: "dying"} if blow and blow.form.row.wounds_deeply else {})


def _pick_one(view: Asking, seat: Seat, table: Table, question: Question) -> None:
    view.heading, prompt, each, nobody = _PICKS[question.topic]
    view.prompt, fight = prompt.format(view.name), table.fight
    known = {key: prop.name for key, prop in fight.props.items() if not prop.hidden}
    known |= {f.id: name_for(f, public=not seat.is_judge) for f in in_view(fight, public=True)}
    view.choices = [
        Option(key, each.format(known[key]) if key in known else nobody)
        for key in choices_open_to(seat, table, question)
        if key in known or key == NOBODY
    ]


def _stakes(question: Question, fighter: Fighter, name: str) -> tuple[str, str]:
    """The order still shows the Health from before the action, which is not finished."""
    dying = f"{name} rolls Endurance, and a poor roll means dying."
    if question.purpose == "zero_health":
        fall = f"That takes Health from {fighter.health} to 0. " if fighter.health else ""
        return "At 0 Health", fall + dying
    if question.mortal:
        killing = "It is a kill result. " if question.purpose == "check" else ""
        return "Life or death", killing + dying
    return "Resist", f"{name} rolls to resist."


def _request(table: Table, fighter: Fighter, act: Act) -> str:
    try:
        act = staged(table.fight, act)
        move = move_for(fighter, act).name
        targets = [table.fight.fighter(key).who for key in act.targets]
        targets += (prop.who for prop in table.fight.props.values() if prop.id == act.prop)
    except RuleError as error:
        return str(error)
    aim = names(targets) if targets else ", ".join(act.places)
    request = f"{fighter.who.name}: {move}" + (f" at {aim}." if aim else ".")
    if act.move == Special.RESISTED:
        request += f" Improvised. Unless resisted: {act.outcome}."
    return request
