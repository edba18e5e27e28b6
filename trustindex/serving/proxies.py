"""Believing the site's own proxies, and nobody else, about a client's address and scheme."""

import re
from collections.abc import Iterable
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

# Some proxies add the client's port, as in 192.0.2.1:4711 or [2001:db8::1]:4711.
WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")


@lru_cache(1024)
def _address(written: str) -> IPv4Address | IPv6Address | None:
    with_port = WITH_PORT.fullmatch(written)
    try:
        address = ip_address((with_port[1] or with_port[2] if with_port else written).partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


class Proxies:
    def __init__(self, networks: Iterable[str]) -> None:
        self.networks = [ip_network(network) for network in networks]

    def _trusts(self, written: str) -> bool:
        address = _address(written)
        return address is not None and any(address in network for network in self.networks)

    def believe(self, environ: WSGIEnvironment) -> None:
        """Reads X-Forwarded-For from the right, so that a client cannot forge its own address."""
        if not (self.networks and self._trusts(environ.get("REMOTE_ADDR", ""))):
            return
        scheme = environ.get("HTTP_X_FORWARDED_PROTO", "").partition(",")[0].strip().lower()
        if scheme in ("http", "https"):
            environ["wsgi.url_scheme"] = scheme
        for hop in reversed(environ.get("HTTP_X_FORWARDED_FOR", "").split(",")):
            if (address := _address(hop.strip())) is None:
                return
            environ["REMOTE_ADDR"] = str(address)
            if not self._trusts(str(address)):
                return

    def wrap(self, application: WSGIApplication) -> WSGIApplication:
        def behind_proxies(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            self.believe(environ)
            return application(environ, start_response)

        return behind_proxies
