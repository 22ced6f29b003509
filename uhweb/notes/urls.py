from stories.notes.urls import in_api, pages, urlpatterns

__all__ = ["in_api", "pages", "urlpatterns"]
