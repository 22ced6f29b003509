from django.urls import include, path

from characters.health import views as health
from characters.karma import views as karma
from characters.rolls import views as rolls
from characters.sheet import views as sheet

on_character = [
    path("", sheet.sheet, name="sheet"),
    path("visibility/", sheet.visibility, name="character-visibility"),
    path("archive/", sheet.archive, name="archive-character"),
    path("offer/", sheet.offer, name="offer-character"),
    path("claim/", sheet.claim, name="claim-character"),
    path("health/", health.health, name="character-health"),
    path("karma/", karma.karma, name="character-karma"),
    path("roll/<slug:key>/", rolls.roll, name="roll"),
    path("roll/<slug:key>/odds/", rolls.roll_odds, name="roll-odds"),
    path("spend-karma/", rolls.spend_karma, name="spend-karma"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/roster/", sheet.roster, name="roster"),
    path("characters/<uuid:character_id>/", include(on_character)),
]
