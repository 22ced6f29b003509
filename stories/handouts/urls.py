from django.urls import include, path

from stories.handouts import api, views

pages = [
    path("campaigns/<uuid:campaign_id>/case-file/", views.case_file, name="case-file"),
    path("notes/<uuid:note_id>/give/", views.give, name="give-handout"),
    path("notes/<uuid:note_id>/table/", views.table, name="table-handout"),
    path("notes/<uuid:note_id>/read/", views.read, name="read-handout"),
    path(
        "table/<slug:code>/handout/<slug:digest>/",
        views.table_picture,
        name="table-handout-picture",
    ),
]

in_api = [
    path(
        "campaigns/<uuid:campaign_id>/case-file/", api.CaseFileView.as_view(), name="api-case-file"
    ),
    path("notes/<uuid:note_id>/give/", api.GiveView.as_view(), name="api-give-handout"),
    path("notes/<uuid:note_id>/table/", api.OnTableView.as_view(), name="api-table-handout"),
]

urlpatterns = [*pages, path("api/v1/", include(in_api))]
