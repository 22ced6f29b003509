"""A hook of drf-spectacular's, which adds the API's conventions to each operation.

A view declares its request and its successful reply. The refusals and `Idempotency-Key` are added
here. `tests/access/test_schema_is_true.py` checks every route's replies against the schema.
"""

from typing import Any

from campaigns.seats import KEY_HEADER

_Part = dict[str, Any]

_REFUSALS = {
    "400": "Bad input, or a refusal. Nothing changed.",
    "401": "The token is missing or wrong.",
    "403": "You can see it, but may not do that.",
    "404": "It does not exist, or you may not know that it does.",
    "409": "The edit began from a version that has since changed.",
    "413": "The request is larger than any upload that the site takes.",
    "415": "The body is not of a type that this route takes.",
    "429": "Over a rate limit.",
    "503": "The campaign or the server is busy. Nothing changed.",
    "507": "The server's disk is full. Nothing changed.",
}
_OF_WRITES = {"409", "413", "415", "507"}
_PASSING = {"429", "503"}

_REFUSAL = {
    "type": "object",
    "description": "Either `detail`, or the errors of each field, nested as the request was.",
    "properties": {"detail": {"type": "string"}},
    "additionalProperties": {
        "oneOf": [{"type": "array", "items": {}}, {"type": "object", "additionalProperties": {}}]
    },
    "example": {"name": ["This field is required."]},
}
_RETRY_AFTER = {"description": "Seconds to wait.", "schema": {"type": "integer"}}
_KEY = {
    "in": "header",
    "name": KEY_HEADER,
    "schema": {"type": "string"},
    "description": "Any text that is new for each action. A change that the journal records is "
    "made only once for a key, so it is safe to send again.",
}


def declare_conventions(result: _Part, **_: object) -> _Part:
    components = result["components"]
    for shape in components["schemas"].values():
        if "oneOf" in shape:  # Extra fields are ignored, so a body may fit several alternatives.
            shape["anyOf"] = shape.pop("oneOf")
    components["schemas"]["Refusal"] = _REFUSAL
    components["parameters"] = {KEY_HEADER: _KEY}
    components["responses"] = {status: _refusal(status) for status in _REFUSALS}
    for operations in result["paths"].values():
        for method, operation in operations.items():
            _declare_for(operation, writes=method != "get")
            _drop_json_if_it_needs_a_file(operation, components["schemas"])
    return result


def _refusal(status: str) -> _Part:
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
    headers = {"headers": {"Retry-After": _RETRY_AFTER}} if status in _PASSING else {}
    return {"description": _REFUSALS[status], "content": content, **headers}


def _declare_for(operation: _Part, *, writes: bool) -> None:
    for status in _REFUSALS:
        if writes or status not in _OF_WRITES:
            operation["responses"].setdefault(status, {"$ref": f"#/components/responses/{status}"})
    if writes:
        key = {"$ref": f"#/components/parameters/{KEY_HEADER}"}
        operation["parameters"] = [*operation.get("parameters", []), key]


def _drop_json_if_it_needs_a_file(operation: _Part, shapes: _Part) -> None:
    content = operation.get("requestBody", {}).get("content", {})
    name = content.get("application/json", {}).get("schema", {}).get("$ref", "").rpartition("/")[2]
    shape = shapes.get(name, {})
    if any(
        shape["properties"][each].get("format") == "binary" for each in shape.get("required", ())
    ):
        del content["application/json"]
