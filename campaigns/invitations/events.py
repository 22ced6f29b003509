from campaigns.journal.lines import Line, describes
from rules.editions import Edition
from rules.events import Event


class InvitationMade(Event, frozen=True, tag="invitation.made"):
    pass


class InvitationRevoked(Event, frozen=True, tag="invitation.revoked"):
    pass


@describes(InvitationMade)
def _made(event: InvitationMade, edition: Edition) -> Line:
    return Line("An invitation is made.")


@describes(InvitationRevoked)
def _revoked(event: InvitationRevoked, edition: Edition) -> Line:
    return Line("An invitation is revoked.")
