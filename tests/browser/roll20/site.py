"""A server of the stand-in for Roll20's site, to which the test's browser is pointed in its place."""

import ssl
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import trustme

HOST = "app.roll20.net"
SITE = f"https://{HOST}"
STAND_IN = Path(__file__).parent / "stand_in"


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def translate_path(self, path):
        path = path.partition("?")[0]
        if path.startswith(("/editor/character/", "/editor/popoutchat")):
            return str(STAND_IN / "popout.html")
        return str(STAND_IN / ("editor.html" if path == "/editor/" else Path(path).name))

    def end_headers(self):
        # No other site's script may run.
        self.send_header("Content-Security-Policy", "default-src 'self'")
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def serve_stand_in():
    """Gives the port."""
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert(HOST).configure_cert(tls)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
        # The browser hangs up on connections that it no longer needs.
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port
        server.shutdown()
