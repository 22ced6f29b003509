"""Forms for states, uses and triggers, which hold other parts, and for what follows a use."""

from typing import Any

import msgspec

from characters.custom.effect_fields import (
    ATTACK_FORMS,
    DAMAGE,
    HARMS,
    SPREADS,
    STATS,
    TAGS,
    EffectForm,
    count,
    named,
    one,
    rank,
    shift,
    some,
    tick,
    worded,
    words,
)
from characters.custom.trait_forms import TRUTHS
from characters.switches import UNNAMED
from rules import mechanics as kinds
from rules.attack_forms import DamageClass
from rules.feats import Need
from rules.mechanics import Aim, Lasts, Moment, Tag, WayOut

_LASTS = {
    Lasts.FIGHT: "Until the fight ends",
    Lasts.TURNS: "Some turns",
    Lasts.BREATH: "As long as a held breath",
    Lasts.HOURS: "Some hours",
    Lasts.UNTIL_ENDED: "Until it is ended",
}
_WAYS_OUT = {
    WayOut.NONE: "None",
    WayOut.RESIST: "Roll to resist again",
    WayOut.ESCAPE: "Escape, or have an ally break it",
    WayOut.ACTION: "Spend an action",
    WayOut.AID: "An ally’s aid, or healing",
}
_AIMS = {
    Aim.FOE: "A foe",
    Aim.ANYONE: "Anyone else",
    Aim.FRIEND: "A friend",
    Aim.SELF_OR_FRIEND: "Myself or a friend",
    Aim.SELF: "Myself",
}
_MOMENTS = {
    Moment.IS_HIT: "On being hit",
    Moment.HITS: "When this power’s attack lands",
    Moment.IS_USED: "After each use of this power",
    Moment.EACH_TURN: "Each turn",
    Moment.BEGINS: "When the state begins",
    Moment.RUNS_OUT: "When the state runs out",
    Moment.BREAKS: "When the barrier breaks",
}
STOCK_KINDS = ("Animals", "Monsters", "Robots", "Criminals", "Police and military")
_THE_POWER = "power"
_NEEDS = ("if_lower", "if_equal", "if_higher")


class StateForm(EffectForm):
    blank, main, title = kinds.State("Active"), 4, "A state"
    name = words("Name of the state", required=True)
    lasts = one("It lasts", worded(_LASTS))
    count = count("How many", "Blank is 1d10 turns, or the power’s rank in hours.")
    way_out = one("The way out", worded(_WAYS_OUT))
    columns = shift("Columns on all their rolls")
    kept_up = tick("It ends if the user is stunned or drops")
    remedy = words("The way out, in your words", "Such as “Wash it off”.")
    fades = shift("Ranks that it loses each turn")


class OwnStateForm(StateForm):
    """Nobody needs a way out of what they can switch off."""

    main = 3


class UseForm(EffectForm):
    blank, main = kinds.Use((kinds.Hurt(),)), 5
    title, example = "Anything else that you do", "Say on whom, what is rolled, and what follows."
    aim = one("Used on", worded(_AIMS))
    spread = one("How many", SPREADS)
    roll = one("I roll", [(_THE_POWER, "The power’s rank"), *STATS], "Nothing")
    form = one("An attack must hit first", ATTACK_FORMS, "No")
    resisted_by = one("They resist with", STATS, "Nothing")
    range = count("Range in areas", "0 is touch. Blank follows the power’s rank.")
    number = rank("Its rank")
    columns = shift("Columns up or down from that")
    name = words("Its own name", "Blank goes by the power’s.")
    stunt = tick("It is a stunt, and must be learned")
    karma = count("Karma that a hero pays for each use")
    tiring = tick("Each reuse within an hour is −1 CS")
    one_try_a_day = tick("Whoever resists is safe for a day")
    tags = some("It counts as", TAGS)
    only_on = some("Only on someone who", TRUTHS)
    against = some("My roll is against the highest of their", STATS)
    lowest = tick("Against the lowest of those instead")
    if_lower = one("If theirs is lower, I need", named(Need), "The usual")
    if_equal = one("If it is equal", named(Need), "The usual")
    if_higher = one("If it is higher", named(Need), "The usual")
    screened = one("Against a shielded mind", named(Need), "The same")

    def shown(self) -> dict[str, Any]:
        found, roll = super().shown(), self.was.roll
        if roll is None:
            return found
        found |= {"roll": roll.stat or _THE_POWER, "against": list(roll.against)}
        found |= {"lowest": roll.lowest, "screened": roll.screened}
        return found | dict(zip(_NEEDS, roll.needs or (), strict=False))

    def clean(self) -> None:
        super().clean()
        blank = [name for name in _NEEDS if not self.cleaned_data.get(name)]
        if 0 < len(blank) < len(_NEEDS):
            self.add_error(blank[0], "Choose all three, or none.")

    def given(self) -> dict[str, Any]:
        fields = super().given()
        needs = [fields.pop(name) for name in _NEEDS]
        roll = {name: fields.pop(name) for name in ("against", "lowest", "screened")}
        roll |= {
            "stat": fields["roll"] != _THE_POWER and fields["roll"],
            "needs": all(needs) and needs,
        }
        if self.was.roll and set(roll["against"]) == set(self.was.roll.against):
            roll["against"] = msgspec.to_builtins(self.was.roll.against)
        made = {name: value for name, value in roll.items() if value}
        return fields | {"roll": made if fields["roll"] else None}


class ToggleForm(EffectForm):
    blank, main = kinds.Toggle(kinds.State(UNNAMED, lasts=Lasts.UNTIL_ENDED)), 0
    title, example = "Something you switch on", "Growing, phasing, bursting into flame."
    starts_on = tick("It starts switched on")
    group = words("Its group", "One switch of a group is on at a time. Growth’s is “size”.")


class TriggerForm(EffectForm):
    blank = kinds.Trigger(
        Moment.IS_HIT, kinds.Use((kinds.Hurt(DamageClass.EDGED, armor_counts=True),)), (Tag.MELEE,)
    )
    main = 1
    title, example = "Something that happens by itself", "Spines, a burning touch, acid each turn."
    moment = one("When", worded(_MOMENTS))
    when = some("Only when the attack is", TAGS)


class TierForm(EffectForm):
    blank = kinds.Tier(())
    title, example = "Only at some ranks", "More as the power grows."
    least = rank("From this rank", "")
    most = rank("Up to this number", "Blank has no top.")
    above = one("And only while above", STATS, "No ability")


class GiveForm(EffectForm):
    blank = kinds.Give(kinds.State("Afflicted", lasts=Lasts.TURNS))
    title, example = "A state", "Ensnared, blinded, controlled, shielded, boosted."


class FillForm(EffectForm):
    blank = kinds.Fill(kinds.State("In smoke", columns=-2, kept_up=True))
    title, example = "A filled area", "Smoke, darkness, fire or ice, for whoever is there."


class HurtForm(EffectForm):
    blank = kinds.Hurt()
    title, example = "Damage", "With no attack roll of its own."
    deals = one("Kind of damage", DAMAGE)
    columns = shift("Columns up or down from the rank")
    armor_counts = tick("Armor counts")
    drains = tick("I heal by as much")


class MendForm(EffectForm):
    blank = kinds.Mend()
    title, example = "Healing", "Gives back Health, or saves the dying."
    daily = tick("No more than the rank for one patient in a day")
    endurance = tick("It gives back a rank of Endurance instead")


class TransferForm(EffectForm):
    blank = kinds.Transfer()
    title, example = "Moved wounds", "From a friend to the target."
    to_user = tick("From the target to me instead")


class DazeForm(EffectForm):
    blank = kinds.Daze()
    title, example = "A stun", "Or a knockout."
    turns = count("Turns", "Blank is 1d10.")
    knocks_out = tick("It knocks them out")


class EndForm(EffectForm):
    blank = kinds.End()
    title, example = "A cure", "Puts out a fire, ends a poison, stops a fall."
    tags = some("It ends whatever came of", HARMS)
    falling = tick("It stops a fall")


class BorrowForm(EffectForm):
    blank = kinds.Borrow()
    title, example = "A borrowed power", "One of theirs, for a few turns."
    takes = tick("They go without it meanwhile")


class CarryForm(EffectForm):
    blank = kinds.Carry()
    title, example = "Teleporting", "To any place, with passengers."
    jarring = tick("A passenger may be stunned")


class BringForm(EffectForm):
    blank = kinds.Bring()
    title, example = "A summons or a copy", "Someone new on my side."
    copy = tick("A copy of me, and not a chosen NPC")
    most = count("How many at once", least=1)
    columns = shift("Columns on all their rolls")
    kinds = some("Only these answer", [(name, name) for name in STOCK_KINDS])


class AskForm(EffectForm):
    blank = kinds.Ask()
    title, example = "An answer", "The Judge tells me something in private."


class WeakenForm(EffectForm):
    blank = kinds.Weaken()
    title, example = "Lost Endurance", "One rank of it."


class JoltForm(EffectForm):
    blank = kinds.Jolt()
    title, example = "A jolt", "A slam check and a stun check, with no damage."


class RenewForm(EffectForm):
    blank = kinds.Renew()
    title, example = "It begins again", "For a state that has just run out, as a poison does."
