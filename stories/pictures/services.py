"""A row holds a picture's digest. The bytes are kept with the portraits, and never removed."""

import re
from typing import IO, Any
from uuid import UUID

from django.db.models import Sum
from django.db.models.functions import Length
from django.urls import reverse

from campaigns.errors import Refusal
from campaigns.journal.registry import kind_of
from campaigns.models import Campaign
from characters.models import Portrait
from characters.portraits.pictures import digest_of, picture_from

_DIGEST = re.compile(r"[0-9a-f]{32}")

SIDE = 1400
MOST_MEGABYTES = 80
"""With portraits and replaced pictures, so that the campaign's file can still be brought in."""


def webp_from(upload: IO[bytes]) -> bytes:
    return picture_from(upload, side=SIDE)


def store(campaign: Campaign, webp: bytes | None) -> str:
    """Gives the digest for the row, which is blank for no picture. Call it within an entry."""
    if not webp:
        return ""
    digest, kept = digest_of(webp), Portrait.objects.filter(campaign=campaign)
    if not kept.filter(digest=digest).exists():
        size = kept.aggregate(size=Sum(Length("webp"), default=0))["size"]
        if size + len(webp) > MOST_MEGABYTES * 1024 * 1024:
            raise Refusal(f"A campaign holds {MOST_MEGABYTES} MB of pictures.", field="picture")
        kept.create(campaign=campaign, digest=digest, webp=webp)
    return digest


def load(campaign_id: UUID, digest: str) -> bytes | None:
    found = Portrait.objects.filter(campaign=campaign_id, digest=digest).first()
    return bytes(found.webp) if found else None


def url_of(row: Any, campaign_id: UUID | None = None) -> str:
    """Blank without a picture. It names the row, so it works only for those who see the row."""
    if not _DIGEST.fullmatch(row.picture):
        return ""
    place = [campaign_id or row.campaign_id, kind_of(row).name, row.pk, row.picture]
    return reverse("story-picture", args=place)
