from django.urls import path

from rules.catalogs import CATALOGS
from rules.web import calculators, catalogs, lookups, texts

urlpatterns = [
    path("resolve/", lookups.ResolveView.as_view(), name="api-rules-resolve"),
    path("stunt/", lookups.StuntView.as_view(), name="api-rules-stunt"),
    path("loan/", lookups.LoanView.as_view(), name="api-rules-loan"),
    path("advancement/", lookups.AdvancementView.as_view(), name="api-rules-advancement"),
    path("material/", lookups.MaterialView.as_view(), name="api-rules-material"),
    path("lift/", lookups.LiftView.as_view(), name="api-rules-lift"),
    path("search/", texts.SearchView.as_view(), name="api-rules-search"),
    path("chapters/", texts.ChaptersView.as_view(), name="api-rules-chapters"),
    path("rulings/", texts.RulingsView.as_view(), name="api-rules-rulings"),
    path("tables/", texts.TablesView.as_view(), name="api-rules-tables"),
    path("calculators/", calculators.ListView.as_view(), name="api-rules-calculators"),
    path(
        "calculators/<slug:calculator>/",
        calculators.AnswerView.as_view(),
        name="api-rules-calculator",
    ),
    *(
        path(f"{key}/", catalogs.view_of(catalog).as_view(), name=f"api-rules-{key}")
        for key, catalog in CATALOGS.items()
    ),
]
