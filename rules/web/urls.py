from django.urls import path

from rules.catalogs import CATALOGS
from rules.web import catalogs, lookups

urlpatterns = [
    path("resolve/", lookups.ResolveView.as_view(), name="api-rules-resolve"),
    path("stunt/", lookups.StuntView.as_view(), name="api-rules-stunt"),
    path("loan/", lookups.LoanView.as_view(), name="api-rules-loan"),
    path("advancement/", lookups.AdvancementView.as_view(), name="api-rules-advancement"),
    path("material/", lookups.MaterialView.as_view(), name="api-rules-material"),
    path("lift/", lookups.LiftView.as_view(), name="api-rules-lift"),
    *(
        path(f"{key}/", catalogs.view_of(catalog).as_view(), name=f"api-rules-{key}")
        for key, catalog in CATALOGS.items()
    ),
]
