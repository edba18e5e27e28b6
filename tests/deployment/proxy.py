"""Stands in for the HTTPS proxy: it takes turns between the web servers, and says that it ended TLS."""

import itertools
import threading
from contextlib import contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def proxy_to(ports):
    turns = itertools.cycle(ports)

    class Forwarder(BaseHTTPRequestHandler):
        def forward(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            upstream = HTTPConnection("127.0.0.1", next(turns))
            forwarded = {"X-Forwarded-For": self.client_address[0], "X-Forwarded-Proto": "https"}
            upstream.request(self.command, self.path, body, {**self.headers, **forwarded})
            response = upstream.getresponse()
            self.send_response_only(response.status)
            for name, value in response.getheaders():
                if name.lower() != "transfer-encoding":
                    # The test's client speaks plain HTTP to us, and would keep a Secure cookie back.
                    self.send_header(name, value.replace("; Secure", ""))
            self.end_headers()
            self.wfile.write(response.read())
            upstream.close()

        do_GET = do_POST = forward

    with ThreadingHTTPServer(("127.0.0.1", 0), Forwarder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
