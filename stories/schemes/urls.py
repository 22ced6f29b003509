from django.urls import include, path

from stories.schemes import api, views

_TRIES = "schemes/<uuid:scheme_id>/tries/<uuid:character_id>/"

pages = [
    path("campaigns/<uuid:campaign_id>/schemes/new/", views.new_scheme, name="new-scheme"),
    path("schemes/<uuid:scheme_id>/", views.scheme, name="scheme"),
    path("schemes/<uuid:scheme_id>/end/", views.end_scheme, name="end-scheme"),
    path(_TRIES, views.try_task, name="try-scheme"),
]

in_api = [
    path("campaigns/<uuid:campaign_id>/schemes/", api.SchemesView.as_view(), name="api-schemes"),
    path("schemes/<uuid:scheme_id>/", api.SchemeView.as_view(), name="api-scheme"),
    path("schemes/<uuid:scheme_id>/end/", api.EndSchemeView.as_view(), name="api-end-scheme"),
    path(_TRIES, api.SchemeTriesView.as_view(), name="api-try-scheme"),
]

urlpatterns = [*pages, path("api/v1/", include(in_api))]
