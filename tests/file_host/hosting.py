"""A plain file server, and a reader who follows every link on it."""

import re
from dataclasses import dataclass, field
from functools import cache, partial
from html.parser import HTMLParser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.error import HTTPError
from urllib.parse import urldefrag, urljoin
from urllib.request import urlopen

from tests.ranking.pages import Page
from trustindex.file_host.exporting import export_site


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *details):
        pass

    def list_directory(self, path):
        self.send_error(404)


class Host:
    """Serves `top`, and exports to a folder below it."""

    def __init__(self, top, path="a group/index/"):
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=top))
        self.origin = f"http://127.0.0.1:{self.server.server_port}"
        self.folder, self.url = top / path, f"{self.origin}/{path.replace(' ', '%20')}"

    def export(self):
        return export_site(self.folder, self.url)

    def get(self, link):
        with urlopen(urljoin(self.url, link)) as reply:
            return reply.read()

    def read(self, link=""):
        return Page(self.get(link), "html.parser")

    def contents(self):
        files = (path for path in self.folder.rglob("*") if path.is_file())
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in files}

    def holding(self, text):
        return [name for name, content in self.contents().items() if text.encode() in content]


class _Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.links, self.ids, self.faults = [], set(), []
        self.feed(text)

    def handle_starttag(self, tag, pairs):
        given = dict(pairs)
        self.ids.add(given.get("id"))
        self.links += [
            value
            for name, value in pairs
            if name in ("href", "src") or (value or "").startswith(("/", "http://"))
        ]
        # The self-check's forms are read by its script, and are never sent.
        is_sent = tag == "form" and given.get("method") != "dialog"
        if is_sent or any(name == "form" or name.startswith("hx-") for name in given):
            self.faults.append(f"<{tag}> needs a server")


_TAG = re.compile(r"""<[a-zA-Z](?:[^>"']++|"[^"]*+"|'[^']*+')*+>""")


@dataclass
class Crawled:
    ids: dict = field(default_factory=dict)
    faults: list = field(default_factory=list)


def crawl(host):
    """Fetches all that the site links to, and notes what is dead, leaves the sub-path or needs a server."""
    found, anchors = Crawled(), set()
    # Pages share most of their tags and links, so each is worked out once.
    parsed, joined = cache(_Tags), cache(lambda url, link: urldefrag(urljoin(url, link)))
    waiting = {host.url + name: "the start" for name in ("", "404.html", "sitemap.xml", "ko/sitemap.xml")}
    while waiting:
        url, source = waiting.popitem()
        found.ids[url] = set()
        if not url.startswith(host.url) or "?" in url:
            found.faults.append(f"{source} links to {url}")
            continue
        try:
            text = host.get(url).decode(errors="replace")
        except HTTPError:
            found.faults.append(f"{source} has a dead link to {url}")
            continue
        links = []
        if url.endswith(("/", ".html", ".atom")):
            for tag in map(parsed, set(_TAG.findall(text))):
                found.ids[url] |= tag.ids
                links += tag.links
                found.faults += [f"{url}: {fault}" for fault in tag.faults]
            found.faults += [f"{url} promises a challenge"] * ("Challenge this" in text)
        if url.endswith((".js", ".xml")):
            links = re.findall(r'(?:from "(?=\.)|<loc>)([^"<]+)', text)
        for link in set(links):
            target, anchor = joined(host.url if link.startswith(("/", "http")) else url, link)
            if target.startswith(host.origin):
                anchors |= {(target, anchor)} if anchor else set()
                if target not in found.ids:
                    waiting.setdefault(target, url)
    found.faults += [f"{url} has no #{anchor}" for url, anchor in anchors if anchor not in found.ids[url]]
    return found
