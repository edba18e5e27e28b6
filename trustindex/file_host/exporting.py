"""Exporting the readers' site and the log, both as they were at one moment."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from django.conf import settings
from django.db import connection

from evaluations.audit.exporting import exporting_to, is_erased_since, log_files, refuse_other_history
from evaluations.audit.isolation import one_moment
from ledger.errors import Refused
from ledger.reading import log_size
from ledger.remembering import remembering
from ledger.snapshots import Snapshot, published_checkpoint
from trustindex.file_host.base_url import BaseUrl
from trustindex.file_host.crawling import Crawl
from trustindex.file_host.folder import SiteFolder

FILES_BETWEEN_LOOKS = 200

# Is told how many files have been made so far.
Progress = Callable[[int], None]


@dataclass(frozen=True)
class SiteExport:
    url: str
    # The ledger's size.
    size: int
    files: int
    written: int
    removed: int
    # Links that lead to no file, each with a page that has it. Editors can type these in their texts.
    broken_links: Mapping[str, str]


def export_site(folder: Path, url: str, progress: Progress = lambda files: None) -> SiteExport:
    """Writes the site that a file host will serve at `url`. Others may go on publishing meanwhile."""
    base = BaseUrl.parse(url)
    if settings.DATA_DIR.is_relative_to(folder.resolve()):
        raise Refused(
            f"{folder} holds the site's data folder, so publishing it would give away the signing key "
            "and the accounts. Export to another folder."
        )
    with exporting_to(folder):
        refuse_other_history(folder / "log")
        while True:
            site = SiteFolder(folder)
            try:
                if export := _attempt(site, base, progress):
                    return export
            finally:
                site.discard_drafts()


def _attempt(site: SiteFolder, base: BaseUrl, progress: Progress) -> SiteExport | None:
    """None if it must start again: the log grew just as it began, or something has been redacted since."""
    snapshot = Snapshot()
    with remembering():
        # Signing cannot be done inside a transaction. Both of these keep their result for later.
        if snapshot.signed_checkpoint != published_checkpoint():
            return None
        with one_moment():
            if log_size() != snapshot.size:
                return None
            crawl = Crawl(base)
            log = ((f"log/{name}", content) for name, content in log_files(snapshot))
            for number, (name, content) in enumerate(chain(log, crawl.files()), start=1):
                site.add(name, content)
                progress(number)
                # A redaction cannot clear the database's files until this long read has ended.
                if number % FILES_BETWEEN_LOOKS == 0 and _is_erased_by_now(snapshot):
                    return None
    if is_erased_since(snapshot):
        return None
    site.commit()
    return SiteExport(
        str(base), snapshot.size, len(site.files), len(site.changed), len(site.stale), crawl.broken
    )


def _is_erased_by_now(snapshot: Snapshot) -> bool:
    """Asks from another thread, whose connection is not held to the export's moment."""

    def look() -> bool:
        with closing(connection):
            return is_erased_since(snapshot)

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(look).result()
