from django.urls import path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from uhweb.hosting import views

# The split view keeps its script out of the page, as the content security policy requires.
api_docs = SpectacularSwaggerSplitView.as_view(
    url_name="api-schema", template_name="hosting/api_docs.html"
)

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("site/phones/", views.connect_phones, name="connect-phones"),
    path("api/v1/schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("api/v1/docs/", api_docs, name="api-docs"),
]
