"""Calling a WSGI application, as PEP 3333 has it."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import IO, Any
from wsgiref.util import FileWrapper

from campaigns.live.streams import ENVIRON_KEY

PIECE_BYTES = 256 * 1024


@dataclass
class Reply:
    status: int
    headers: list[tuple[str, str]]
    body: Iterable[bytes]

    def close(self) -> None:
        if hasattr(self.body, "close"):
            self.body.close()

    def read_whole(self) -> bytes:
        try:
            return b"".join(self.body)
        finally:
            self.close()


def call(application: Any, environ: dict[str, Any]) -> Reply:
    """For an application that starts its reply before it returns. The caller closes the reply."""
    reply = Reply(500, [], ())

    def start(status: str, headers: list[tuple[str, str]], exc_info: object = None) -> None:
        reply.status, reply.headers = int(status[:3]), headers

    reply.body = application(environ, start)
    return reply


def environ_of(scope: dict[str, Any], body: IO[bytes], length: int) -> dict[str, Any]:
    """The length is what arrived: a chunked body declares none, and would be read as empty."""
    root = scope.get("root_path", "")
    name, port = scope.get("server") or ("unknown", 0)
    return _headers_of(scope) | {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": root.encode().decode("latin-1"),
        "PATH_INFO": scope["path"].removeprefix(root).encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_LENGTH": str(length),
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "SERVER_NAME": name,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope.get("scheme", "http"),
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
        "wsgi.file_wrapper": lambda file, _=0: FileWrapper(file, PIECE_BYTES),
        ENVIRON_KEY: scope,
    }


def _headers_of(scope: dict[str, Any]) -> dict[str, Any]:
    headers: dict[str, str] = {}
    for raw_name, raw_value in scope["headers"]:
        # With an underscore, one could pass for a header that a proxy vouches for.
        if b"_" in raw_name or raw_name in (b"content-length", b"transfer-encoding"):
            continue
        name = raw_name.decode("latin-1").upper().replace("-", "_")
        key, value = name if name == "CONTENT_TYPE" else f"HTTP_{name}", raw_value.decode("latin-1")
        between = "; " if name == "COOKIE" else ","
        headers[key] = f"{headers[key]}{between}{value}" if key in headers else value
    return headers
