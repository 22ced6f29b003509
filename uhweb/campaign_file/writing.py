import gzip

import msgspec
from django.db import transaction

from campaigns.models import Campaign
from campaigns.seats import Seat
from uhweb.campaign_file.tables import FORMAT, VERSION, carried_fields, path_to_campaign, tables


def export_campaign(seat: Seat) -> bytes:
    """It holds every secret, so it is the Judge's alone."""
    seat.require_judge()
    held = {}
    with transaction.atomic():
        # No change can land between one table and the next.
        campaign = Campaign.objects.select_for_update().get(pk=seat.campaign.pk)
        for label, model in tables().items():
            rows = model._base_manager.filter(**{path_to_campaign(model): campaign.pk})
            names = [field.name for field in carried_fields(model)]
            held[label] = list(rows.order_by("pk").values(*names))
    document = {"format": FORMAT, "version": VERSION, "tables": held}
    return gzip.compress(msgspec.json.encode(document), compresslevel=6, mtime=0)
