from django.urls import include, path

from characters.stock import api, views

in_campaign = [
    path("stock/", views.gallery, name="stock-npcs"),
    path("stock/add/", views.add, name="add-stock-npc"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/", include(in_campaign)),
    path("api/v1/campaigns/<uuid:campaign_id>/stock/", api.StockView.as_view(), name="api-stock"),
]
