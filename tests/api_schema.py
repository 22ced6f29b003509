"""Holds the API's real traffic against its OpenAPI schema."""

import json
import re
from functools import cache

from drf_spectacular.generators import SchemaGenerator
from jsonschema import Draft4Validator, Draft202012Validator
from jsonschema.exceptions import best_match


@cache
def openapi():
    return json.loads(json.dumps(SchemaGenerator().get_schema(public=True), default=str))


def resolved(part):
    if "$ref" not in part:
        return part
    _, _, kind, name = part["$ref"].split("/")
    return openapi()["components"][kind][name]


def operation_of(response):
    path = "/" + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", response.wsgi_request.resolver_match.route)
    return openapi()["paths"].get(path, {}).get(response.wsgi_request.method.lower())


def required_of(shape):
    """In a request."""
    return [
        name for name in shape.get("required", ()) if "readOnly" not in shape["properties"][name]
    ]


def _as_json_schema(part, closed):
    """OpenAPI 3.0 has `nullable`. A reply, being `closed`, has no field that is not declared."""
    if isinstance(part, list):
        return [_as_json_schema(each, closed) for each in part]
    if not isinstance(part, dict):
        return part
    plain = {key: _as_json_schema(value, closed) for key, value in part.items()}
    if plain.get("type") == "object" and "properties" in plain:
        plain.setdefault("additionalProperties", not closed)
        if not closed:
            plain["required"] = required_of(part)
    return {"anyOf": [plain, {"type": "null"}]} if plain.get("nullable") is True else plain


@cache
def _components(closed):
    return _as_json_schema(openapi()["components"], closed)


def _faults(value, schema, *, closed):
    whole = _as_json_schema(schema, closed) | {"components": _components(closed)}
    checker = Draft4Validator(whole, format_checker=Draft202012Validator.FORMAT_CHECKER)
    errors = [best_match([error]) for error in checker.iter_errors(value)]
    return [f"{re.sub(r'[0-9]+', '', error.json_path)}: {error.message[-150:]}" for error in errors]


def faults_of_reply(response):
    declared = operation_of(response)["responses"].get(str(response.status_code))
    if declared is None:
        return [f"{response.status_code} is not declared"]
    content = resolved(declared).get("content", {})
    if not content:
        return ["it has a body"] if response.content else []
    kind = response.get("Content-Type", "").partition(";")[0]
    if kind not in content:
        return [f"{kind} is not declared"]
    schema = content[kind]["schema"]
    if schema.get("format") == "binary":
        return []
    return _faults(json.loads(response.content), schema, closed=True)


def json_request_of(operation):
    return (
        operation.get("requestBody", {})
        .get("content", {})
        .get("application/json", {})
        .get("schema")
    )


def faults_of_request(response, body):
    """What the schema has against a body that the server took."""
    schema = json_request_of(operation_of(response))
    return _faults(body, schema, closed=False) if schema else []
