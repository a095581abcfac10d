"""A mail server and a webhook's host, each on a free loopback port."""

import json
import socket
import ssl
import threading
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from wartable.server.settings import Smtp

USER, PASSWORD = "wartable", "correct-horse-battery"


def certified(authority_file):
    """A server's TLS context, whose authority is written to the file."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(authority_file)
    return context


class MailServer(Controller):
    def __init__(self, security="none", tls=None):
        self.letters, self.logins, self.replies = [], [], []
        self._listener = socket.create_server(("127.0.0.1", 0))
        port, login = self._listener.getsockname()[1], () if security == "none" else (USER, PASSWORD)
        self.settings = Smtp("127.0.0.1", port, "wartable@games.test", security, *login)
        options = {
            "none": {},
            "starttls": {"tls_context": tls, "require_starttls": True},
            "tls": {"ssl_context": tls, "auth_require_tls": False},
        }[security]
        super().__init__(self, "127.0.0.1", port, server_hostname="mock", authenticator=self._log_in, **options)

    def _create_server(self):
        return self.loop.create_server(self._factory_invoker, sock=self._listener, ssl=self.ssl_context)

    def _log_in(self, server, session, envelope, mechanism, given):
        self.logins.append((given.login.decode(), given.password.decode()))
        return AuthResult(success=self.logins[-1] == (USER, PASSWORD), handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.replies:
            return self.replies.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.letters.append((envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default)))
        return "250 OK"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()


class HookHost(ThreadingHTTPServer):
    """It answers with each of `statuses` and then with 204, once `open` is set."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Hook)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.calls, self.statuses, self.location, self.open = [], [], "", threading.Event()
        self.open.set()

    def server_bind(self):
        self.socket.bind(self.server_address)
        self.server_port = self.socket.getsockname()[1]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.open.set()
        self.shutdown()
        self.server_close()


class _Hook(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.calls.append(
            {"path": self.path, "key": self.headers["Idempotency-Key"], **json.loads(body or "{}")}
        )
        self.server.open.wait()
        self.send_response(self.server.statuses.pop(0) if self.server.statuses else 204)
        self.send_header("Location", self.server.location)
        self.end_headers()

    do_GET = do_POST

    def log_message(self, *_):
        pass
