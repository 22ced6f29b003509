from django.urls import include, path

from characters.custom import views as custom
from characters.editor import picker
from characters.editor import views as editor
from characters.health import views as health
from characters.history import views as history
from characters.karma import views as karma
from characters.portraits import views as portraits
from characters.printing import views as printing
from characters.rolls import views as rolls
from characters.sheet import keeping
from characters.sheet import views as sheet
from characters.stock import views as stock

on_character = [
    path("", sheet.sheet, name="sheet"),
    path("edit/", editor.edit_character, name="edit-character"),
    path("edit/preview/", editor.preview_edit, name="preview-edit"),
    path("form/", keeping.change_form, name="change-form"),
    path("duplicate/", keeping.duplicate, name="duplicate-character"),
    path("hand-over/", keeping.hand_over, name="hand-over"),
    path("end-loan/", keeping.end_loan, name="end-loan"),
    path("history/", history.history, name="character-history"),
    path("history/<uuid:version_id>/restore/", history.restore, name="restore-version"),
    path("portrait/", portraits.change_portrait, name="change-portrait"),
    path("portrait/<slug:digest>.webp", portraits.portrait, name="portrait"),
    path("visibility/", keeping.visibility, name="character-visibility"),
    path("archive/", keeping.archive, name="archive-character"),
    path("offer/", keeping.offer, name="offer-character"),
    path("claim/", keeping.claim, name="claim-character"),
    path("health/", health.health, name="character-health"),
    path("karma/", karma.karma, name="character-karma"),
    path("roll/<slug:key>/", rolls.roll, name="roll"),
    path("roll/<slug:key>/odds/", rolls.roll_odds, name="roll-odds"),
    path("print/", printing.sheet, name="print-sheet"),
    path("spend-karma/", rolls.spend_karma, name="spend-karma"),
]

in_campaign = [
    path("stock/", stock.gallery, name="stock-npcs"),
    path("stock/add/", stock.add, name="add-stock-npc"),
    path("cards/", printing.cards, name="print-cards"),
    path("editor/search/", picker.search, name="editor-search"),
    path("editor/row/", picker.new_row, name="editor-row"),
    path("editor/effect/", custom.effect, name="editor-effect"),
    path("entries/", custom.entries, name="custom-entries"),
    path("entries/<uuid:entry_id>/remove/", custom.remove, name="remove-custom-entry"),
]

urlpatterns = [
    path("", include("characters.karma.urls")),
    path("campaigns/<uuid:campaign_id>/", include(in_campaign)),
    path("characters/<uuid:character_id>/", include(on_character)),
]
