from campaigns.members.services import DEPARTURES
from uhweb.sharing.services import revoke_for_leaver

# First, while the heroes are still theirs.
DEPARTURES.insert(0, revoke_for_leaver)
