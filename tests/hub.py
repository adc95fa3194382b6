"""A model hub on this computer, which can fail, stall and offer the Xet transfer."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from core.breed.weights import REVISION

CONTENT = bytes(range(256)) * 8192


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Answers)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.is_down, self.downloads = False, 0
        self.second_half = threading.Event()
        self.second_half.set()

    def handle_error(self, *_):
        """A cancelled download hangs up."""


class Answers(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_response(403 if self.server.is_down else 200)
        headers = {
            "Content-Length": len(CONTENT),
            "ETag": hashlib.sha256(CONTENT).hexdigest(),
            "X-Repo-Commit": REVISION,
            "X-Xet-Hash": "0" * 64,
            "X-Xet-Refresh-Route": f"{self.server.address}/xet-token",
        }
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()

    def do_GET(self):
        if not self.path.endswith("model.safetensors"):
            return self.send_error(404)
        self.server.downloads += 1
        self.do_HEAD()
        self.wfile.write(CONTENT[: len(CONTENT) // 2])
        self.server.second_half.wait(60)
        return self.wfile.write(CONTENT[len(CONTENT) // 2 :])

    def log_message(self, *_):
        pass
