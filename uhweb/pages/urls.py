from django.urls import path

from uhweb.pages import table_view, views

urlpatterns = [
    path("", views.home, name="home"),
    path("campaigns/sample/", views.sample, name="sample-campaign"),
    path("campaigns/<uuid:campaign_id>/", views.campaign, name="campaign"),
    path("campaigns/<uuid:campaign_id>/table/", table_view.manage_link, name="table-link"),
    path("table/<slug:code>/", table_view.table_view, name="table-view"),
    path(
        "table/<slug:code>/portraits/<uuid:combatant_id>/",
        table_view.portrait,
        name="table-portrait",
    ),
    path("table/<slug:code>/stream/", table_view.stream, name="table-stream"),
    path("table/<slug:code>/revision/", table_view.revision, name="table-revision"),
]
