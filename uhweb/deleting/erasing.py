"""A campaign goes out of everyone's reach at once, and is then erased in short transactions.

Whatever a kill leaves half erased, or half brought in from a file, goes with a later sweep.
"""

import logging
import threading
import time
from contextlib import suppress
from uuid import UUID

from django.db import DatabaseError, connection
from django.db.models import BinaryField
from django.utils import timezone

from campaigns.belongings import belongings
from campaigns.errors import Busy
from campaigns.jobs.locks import let_others_in, outwaiting_jobs
from campaigns.jobs.progress import report
from campaigns.models import Campaign, Invitation, Membership
from characters.builder.models import HeroDraft
from characters.models import Character
from combat.models import TableLink
from uhweb.sharing.models import ShareLink

_WAYS_IN = (Membership, Invitation, ShareLink, TableLink, HeroDraft)
_ROWS_AT_ONCE, _PICTURES_AT_ONCE = 500, 10
_SWEEP_SECONDS = 600

logger = logging.getLogger(__name__)


def condemn(campaign_id: UUID) -> None:
    """Call it inside a transaction, and `sweep` after that."""
    Campaign.objects.filter(pk=campaign_id).update(erase_after=timezone.now())
    for model in _WAYS_IN:
        model._base_manager.filter(campaign=campaign_id).delete()
    Character.objects.filter(campaign=campaign_id).exclude(owner=None, lender=None).update(
        owner=None, lender=None
    )


def sweep() -> None:
    """Two at once do no harm. One that cannot get the lock leaves the rest to the next."""
    with suppress(Busy), outwaiting_jobs():
        for campaign in Campaign.objects.filter(erase_after__lte=timezone.now()):
            _erase(campaign.pk)


def keep_sweeping() -> None:
    def watch() -> None:
        while True:
            try:
                sweep()
            except DatabaseError as error:
                logger.warning("What a deleted campaign left could not be erased yet: %s", error)
            connection.close()
            time.sleep(_SWEEP_SECONDS)

    threading.Thread(target=watch, name="sweeper", daemon=True).start()


def _erase(campaign_id: UUID) -> None:
    held = {
        model: list(model._base_manager.filter(**{path: campaign_id}).values_list("pk", flat=True))
        for model, path in reversed(belongings().items())
    }
    done, total = 0, sum(map(len, held.values()))
    for model, keys in held.items():
        has_pictures = any(isinstance(field, BinaryField) for field in model._meta.fields)
        step = _PICTURES_AT_ONCE if has_pictures else _ROWS_AT_ONCE
        for at in range(0, len(keys), step):
            report("Erasing", done + at, total)
            if at:
                let_others_in()
            model._base_manager.filter(pk__in=keys[at : at + step]).only("pk").delete()
        done += len(keys)
