from django.urls import include, path

api = [
    path("", include("campaigns.api.urls")),
    path("", include("characters.api.urls")),
]

urlpatterns = [
    path("", include("uhweb.pages.urls")),
    path("", include("campaigns.urls")),
    path("", include("characters.urls")),
    path("api/v1/", include(api)),
]
