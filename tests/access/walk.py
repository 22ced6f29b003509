"""The site's routes, what is expected of each, and a way to try one without keeping its effects."""

import json
import tomllib
from dataclasses import dataclass
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode

from django.db import transaction
from django.urls import get_resolver, reverse

METHODS = ("GET", "POST", "PATCH", "PUT", "DELETE")
_METHODS_OF = {}

EXPECTATIONS = {
    name: line if isinstance(line, dict) else {"who": line}
    for file in (Path(__file__).parent / "routes").glob("*.toml")
    for name, line in tomllib.loads(file.read_text()).items()
}


@dataclass(frozen=True)
class Route:
    name: str
    arguments: tuple[str, ...]
    view: object

    @property
    def expectation(self):
        return EXPECTATIONS.get(self.name, {})

    @property
    def is_api(self):
        return hasattr(self.view, "cls")

    def url(self, values):
        taken_from = self.expectation.get("args", {})
        return reverse(self.name, kwargs={a: values[taken_from.get(a, a)] for a in self.arguments})

    def body(self, values):
        text = json.dumps(self.expectation.get("body", {}))
        for name, value in values.items():
            text = text.replace(f"{{{name}}}", str(value))
        return json.loads(text)

    def methods(self, world):
        """Those that the route answers at all, asked once as someone who is signed in."""
        if not _METHODS_OF:
            client = world.client("stranger")
            for route in ROUTES:
                tried = {m: route.call(client, m, world.values).status_code for m in METHODS}
                _METHODS_OF[route.name] = [m for m, status in tried.items() if status != 405]
        return _METHODS_OF[self.name]

    def call(self, client, method, values, body=None):
        url, body = self.url(values), self.body(values) if body is None else body
        cookies = SimpleCookie(client.cookies)
        with transaction.atomic():
            if method == "GET":
                response = client.get(url, body)
            elif self.is_api:
                response = client.generic(method, url, json.dumps(body), "application/json")
            else:
                form = "application/x-www-form-urlencoded"
                response = client.generic(method, url, urlencode(body, doseq=True), form)
            transaction.set_rollback(True)
        client.cookies = cookies  # The route may have signed it out.
        return response


def _routes(patterns, arguments=()):
    for pattern in patterns:
        taken = (*arguments, *pattern.pattern.converters)
        if hasattr(pattern, "url_patterns"):
            yield from _routes(pattern.url_patterns, taken)
        else:
            yield Route(pattern.name, taken, pattern.callback)


ROUTES = list(_routes(get_resolver().url_patterns))
