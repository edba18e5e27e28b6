"""Making every file of the readers' site, by following its own links."""

import posixpath
import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpResponse
from django.urls import reverse

from evaluations.models import Agent
from evaluations.viewpoint import NOW
from methodology.models import Axis
from trustindex.file_host.addresses import LOG, Address, Addresses
from trustindex.file_host.base_url import BaseUrl
from trustindex.file_host.file_names import INDEX, FileNames
from trustindex.file_host.links import relinked_page, relinked_sitemap
from trustindex.file_host.rendering import FileHostRequest, respond, respond_not_found, with_policy_inside
from trustindex.static_files import MODULE_IMPORT


def _first_paths() -> Iterator[str]:
    """Where the crawl starts. Other sites show badges and pictures that this one may no longer link to."""
    axes = sorted(set(Axis.objects.filter(version__in=NOW.versions()).values_list("key", flat=True)))
    for slug in Agent.objects.order_by("entry").values_list("slug", flat=True):
        yield from (reverse(name, args=[slug]) for name in ("agent", "agent_badge", "agent_picture"))
        yield from (reverse("axis_badge", args=[slug, axis]) for axis in axes)
    yield from map(reverse, ("home", "sitemap", "embed", "ranking_svg"))


class Crawl:
    def __init__(self, base: BaseUrl) -> None:
        self._base, self._addresses, self._names = base, Addresses(), FileNames()
        self._paths: dict[Address, str] = {}
        self._waiting: deque[Address] = deque()
        self._linked_from: dict[Address, Address] = {}
        # Links that lead to no file, each with a page that has it.
        self.broken: dict[str, str] = {}

    def files(self) -> Iterator[tuple[str, Iterable[bytes]]]:
        """The path and the content of every file but the log's."""
        for path in _first_paths():
            for language, _name in settings.LANGUAGES:
                if address := self._addresses.find(f"/{language}{unquote(path)}"):
                    self._path_of(address)
        # Search engines look for it only at the top of a host.
        if self._base.root == "/":
            self._path_of(Address(reverse("robots")))
        request = FileHostRequest(self._base, Address("/404.html"), f"{self._base}404.html")
        # Its links to the other languages go to their front pages.
        request.path_info = "/"
        yield "404.html", self._page(respond_not_found(request), Address("/404.html"))

        while self._waiting:
            address = self._waiting.popleft()
            make = self._static if address.path.startswith(settings.STATIC_URL) else self._made
            if (content := make(address)) is not None:
                yield self._paths[address] + (INDEX if address.path.endswith("/") else ""), content
            elif address in self._linked_from:
                self.broken.setdefault(address.path, self._linked_from[address].path)

    def _path_of(self, address: Address) -> str:
        """Where an address is served, below the base. Its file will be made."""
        if address not in self._paths:
            self._paths[address] = self._names.path_of(address.parts)
            if not address.path.startswith(LOG):
                self._waiting.append(address)
        return self._paths[address]

    def _made(self, address: Address) -> Iterable[bytes] | None:
        response = respond(FileHostRequest(self._base, address, f"{self._base}{quote(self._paths[address])}"))
        if response.status_code != 200:
            return None
        if response["Content-Type"].startswith("text/html"):
            return self._page(response, address)
        if address.path.endswith(".atom"):
            return [relinked_page(response.content.decode(), partial(self._link, address)).encode()]
        if address.path.endswith("/sitemap.xml"):
            return [relinked_sitemap(response.content.decode(), partial(self._own_link, address)).encode()]
        return response

    def _page(self, response: HttpResponse, address: Address) -> list[bytes]:
        return [relinked_page(with_policy_inside(response), partial(self._link, address)).encode()]

    def _static(self, address: Address) -> list[bytes] | None:
        name = address.path.removeprefix(settings.STATIC_URL)
        found = staticfiles_storage.path(name) if settings.PRODUCTION else finders.find(name)
        if not (found and Path(found).is_file()):
            return None
        content = Path(found).read_bytes()
        for module in re.finditer(MODULE_IMPORT[0], content.decode()) if name.endswith(".js") else ():
            self._path_of(Address(posixpath.normpath(f"{address.path}/../{module['url']}")))
        return [content]

    def _link(self, page: Address, link: str) -> str | None:
        if link.startswith(str(self._base)):
            # Another site may be served below this one, so a whole address is never taken away.
            return self._own_link(page, link) or link
        if not link.startswith(("/", "?")) or link.startswith("//"):
            return link
        if (new := self._own_link(page, link)) is None:
            self.broken.setdefault(link, page.path)
        return new

    def _own_link(self, page: Address, link: str) -> str | None:
        """The link to the file that stands for this link's target, if one does."""
        parts, root = urlsplit(link), self._base.root
        path = unquote(parts.path) or root + page.path[1:]
        # Static files, and links that an editor typed, do not begin with the root.
        address = (
            path.startswith(root) and self._addresses.find(path[len(root) - 1 :], parts.query)
        ) or self._addresses.find(path, parts.query)
        if not address:
            return None
        self._linked_from.setdefault(address, page)
        origin, fragment = parts.netloc and self._base.origin, parts.fragment and f"#{parts.fragment}"
        return origin + quote(root + self._path_of(address)) + fragment
