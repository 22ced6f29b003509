"""Django's error pages, answered in JSON under the API."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views import defaults


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _for_api(request, 400, "Bad request.") or defaults.bad_request(request, exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _for_api(request, 404, "Not found.") or defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    return _for_api(request, 500, "Server error.") or defaults.server_error(request)


def _for_api(request: HttpRequest, status: int, detail: str) -> HttpResponse | None:
    is_api = request.path.startswith("/api/")
    return JsonResponse({"detail": detail}, status=status) if is_api else None
