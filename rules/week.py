"""What a hero can do with the week between game nights, and what each earns."""

import msgspec

from rules.awards import CHARITY, DEEDS, Deed, Earner, share_of
from rules.popularity import REPUTES, Repute


class Pursuit(msgspec.Struct, frozen=True):
    key: str
    label: str
    past: str
    """The reason in a ledger."""
    deed: Deed | None = None
    repute: Repute | None = None
    if_missed: Deed | None = None

    def earns(self, earner: Earner, *, missed: bool = False) -> tuple[int, int]:
        """Karma and Popularity."""
        deed = self.if_missed if missed else self.deed
        karma = share_of(deed, earner) if deed else 0
        return karma or 0, (self.repute.amount or 0) if self.repute and not missed else 0


PURSUITS = {
    pursuit.key: pursuit
    for pursuit in (
        Pursuit("patrol", "Patrol", "A week on patrol", DEEDS["stop_misdemeanor"]),
        Pursuit("work", "Work", "Met the week’s obligations", DEEDS["obligations"]),
        Pursuit(
            "commitment",
            "Keep a commitment",
            "Kept a commitment",
            DEEDS["commitment_kept"],
            if_missed=DEEDS["commitment_missed"],
        ),
        Pursuit("charity", "Help a charity", "A charity appearance", CHARITY, REPUTES["charity"]),
        Pursuit("train", "Train", "A week of training"),
        Pursuit("lead", "Follow a lead", "A week on a lead"),
    )
}
