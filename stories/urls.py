"""Each feature's `urls.py` has both its pages and its API."""

from django.urls import include, path

urlpatterns = [
    path("", include("stories.adventure_file.urls")),
    path("", include("stories.adventures.urls")),
    path("", include("stories.notes.urls")),
    path("", include("stories.schemes.urls")),
    path("", include("stories.rogues.urls")),
    path("", include("stories.nights.urls")),
    path("", include("stories.week.urls")),
    path("", include("stories.handouts.urls")),
    path("", include("stories.pictures.urls")),
    path("", include("stories.search.urls")),
    path("", include("stories.world.urls")),
]
