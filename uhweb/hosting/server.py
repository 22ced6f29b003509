"""Running uvicorn."""

import os
import socket
import threading
from contextlib import suppress

from uvicorn import Config, Server
from uvicorn.supervisors import Multiprocess

from campaigns.live.watcher import watcher

THIS_COMPUTER = "127.0.0.1"
EVERY_NETWORK = "0.0.0.0"


def listen(address: str, port: int) -> socket.socket:
    """From here on, connections wait for the server rather than fail."""
    # asyncio turns off Nagle's delay only on sockets that name their protocol.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if os.name != "nt":  # On Windows the option would let two servers share a port.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((address, port))
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


def serve_until_stopped(listener: socket.socket, workers: int) -> None:
    config = _config(workers)
    with suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(config, sockets=[listener]).run()
        else:
            Server(config).run([listener])


class BackgroundServer:
    """Serves the site from a thread of this process."""

    def __init__(self, address: str, port: int) -> None:
        listener = listen(address, port)
        self.port: int = listener.getsockname()[1]
        self._server = Server(_config(workers=1))
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._server.should_exit = True
        while self._thread.is_alive():
            watcher.end_streams()
            self._thread.join(0.05)


def _config(workers: int) -> Config:
    return Config(
        "uhweb.asgi:application",
        workers=workers,
        loop="auto" if os.name == "nt" else "uhweb.hosting.descriptors:SparingLoop",
        ws="none",
        log_config=None,
        access_log=False,  # Paths hold invitations and one-time links.
        timeout_graceful_shutdown=5,
    )
