"""The address at which an exported site will be served."""

import re
from dataclasses import dataclass
from typing import Self
from urllib.parse import unquote, urlsplit

from django.http.request import split_domain_port
from django.utils.encoding import escape_uri_path

from ledger.errors import Refused
from trustindex.file_host.file_names import INDEX

_FOLDERS = re.compile(r"(/(?!\.\.?/)[\w.~@+ -]+)*/")


@dataclass(frozen=True)
class BaseUrl:
    scheme: str
    host: str
    # Not percent-encoded. It begins and ends with a slash.
    root: str

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            parts = urlsplit(text.strip())
            host = parts.netloc.encode("idna").decode().lower()
            root = unquote(parts.path).removesuffix(f"/{INDEX}").rstrip("/") + "/"
            is_plain = not (parts.query or parts.fragment) and parts.port != 0 and _FOLDERS.fullmatch(root)
            if parts.scheme in ("http", "https") and split_domain_port(host)[0] and is_plain:
                return cls(parts.scheme, host, root)
        except ValueError:
            pass
        raise Refused(
            f"“{text}” is not an address for a site. Give the whole address of its front page, "
            "such as https://example.org/index/, with no query and no password."
        )

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.host}"

    def __str__(self) -> str:
        return self.origin + escape_uri_path(self.root)
