"""The adventures of the two evenings in test_secrets.py."""

from rules.stats import Stat
from stories.adventures import playing, selectors, services
from stories.adventures.plans import AwardPlan, CallPlan, CountdownPlan, SchemePlan
from tests.access.walk import ROUTES
from tests.stories.adventure_files import bring_in, heist


class AdventureEvening:
    """The same words are read and the same cues played. Only on one is there more behind them."""

    def __init__(self, judge, *, scheming):
        self.judge, secret = judge, "The traitor knows @Rivet and @Gold." if scheming else ""
        name = "The traitor" if scheming else "Plain"
        self.adventure = services.create_adventure(seat=judge, name=name, summary=secret)
        self.scene = services.add_scene(
            seat=judge, adventure_id=self.adventure.pk, name=name, read_aloud="Fog.", notes=secret
        )
        self.here = {"seat": judge, "scene_id": self.scene.pk}
        plans = CallPlan(stat=Stat.REASON, success=secret, failure=secret), AwardPlan(amount=5)
        self.cues = [services.add_cue(plan=plan, **self.here) for plan in plans]
        self.cues.append(services.add_note_cue(kind="clue", title="Wet straw", **self.here))

    def more_pages(self):
        values = {"adventure_id": self.adventure.pk, "scene_id": self.scene.pk}
        values |= {"cue_id": self.cues[0].pk, "cue_kind": "call"}
        values |= {"campaign_id": self.judge.campaign.pk}
        mine = (r for r in ROUTES if r.view.__module__.startswith("stories.adventure"))
        return {route.name: route.url(values) for route in mine}

    def play(self):
        playing.read_out(**self.here)
        for cue in self.cues:
            playing.play_cue(seat=self.judge, cue_id=cue.pk)

    def scheme(self, fight, cast):
        judge, version = self.judge, selectors.version(self.scene)
        people = [each.pk for each in cast]
        services.edit_scene(
            version=version, encounter=fight.pk, cast=people, new_place="Trap", **self.here
        )
        for plan in (
            CallPlan(stat=Stat.PSYCHE, purpose="Resist the traitor", secret=True),
            CountdownPlan(name="The traitor flees", turns=40, secret=True),
            SchemePlan(name="The traitor’s plan", secret=True),
        ):
            playing.play_cue(seat=judge, cue_id=services.add_cue(plan=plan, **self.here).pk)
        services.add_note_cue(kind="handout", title="The traitor’s letter", **self.here)
        other = services.add_scene(seat=judge, adventure_id=self.adventure.pk, name="The Lair")
        services.add_fight(seat=judge, scene_id=other.pk)
        services.move_scene(seat=judge, scene_id=other.pk, number=1)
        services.set_status(seat=judge, scene_id=other.pk, status="skipped")
        bring_in(judge, heist())
