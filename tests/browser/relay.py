"""A real proxy on this computer, whose connections can be stalled or cut."""

import socket
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Relay:
    def __init__(self, listener, port):
        self._listener, self._port, self._ends = listener, port, []
        self._flowing, self._plugged, self._lost = threading.Event(), True, set()
        self._flowing.set()
        threading.Thread(target=self._accept, daemon=True).start()

    def stall(self):
        """Connections stay open, and nothing gets through."""
        self._flowing.clear()

    def cut(self):
        """Whatever was on its way is lost, and new connections are refused."""
        self._plugged = False
        self.lose_silently()
        while self._ends:
            with suppress(OSError), self._ends.pop() as end:
                end.shutdown(socket.SHUT_RDWR)

    def lose_silently(self):
        """As when a phone changes network: the old connections go nowhere, and new ones work."""
        self._lost.update(self._ends)

    def mend(self):
        self._plugged = True
        self._flowing.set()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                if not self._plugged:
                    near.close()
                    continue
                self._ends += [near, far := socket.create_connection(("localhost", self._port))]
                for pair in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=pair, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                self._flowing.wait()
                if source not in self._lost:
                    target.sendall(data)
            if source not in self._lost:
                target.shutdown(socket.SHUT_WR)


@contextmanager
def relay_to(link):
    """Yields the same link through the relay, and the relay."""
    port = urlsplit(link).port
    with socket.create_server(("127.0.0.1", 0)) as listener:
        relay = Relay(listener, port)
        yield link.replace(f":{port}", f":{listener.getsockname()[1]}"), relay
        relay.cut()
        relay.mend()
