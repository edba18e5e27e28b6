"""The folder that an export writes to. It changes only its own files, and only those that differ."""

import filecmp
import json
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from ledger.errors import Refused

# The list of the export's own files, and the place where new ones wait.
LIST, DRAFTS = ".trustindex-site.json", ".trustindex-unfinished"
# What a new repository for a file host may hold already.
_BESIDE_A_SITE = re.compile(r"\..*|CNAME|(README|LICEN[CS]E)(\.\w+)?|_headers|_redirects", re.IGNORECASE)
# A reader with an earlier checkpoint may still ask for its tiles. Nothing in them can be redacted.
_KEPT_FOR_GOOD = "log/tile/"


class SiteFolder:
    """`add` every file, and then `commit`. Until then the folder serves the earlier export."""

    def __init__(self, path: Path) -> None:
        self._path, self._drafts = path, path / DRAFTS
        self._earlier = self._read_list()
        self.files: set[str] = set()
        self.changed: list[str] = []
        self.discard_drafts()
        self._drafts.mkdir(parents=True)

    @property
    def stale(self) -> list[str]:
        return sorted(name for name in self._earlier - self.files if not name.startswith(_KEPT_FOR_GOOD))

    def add(self, name: str, content: Iterable[bytes]) -> None:
        target, draft = self._path / name, self._drafts / str(len(self.changed))
        with draft.open("wb") as file:
            file.writelines(content)
        exists = target.exists()
        if exists and name not in self._earlier:
            raise Refused(f"{target} was not written by an export, which needs its place. Move it away.")
        self.files.add(name)
        if not (exists and filecmp.cmp(draft, target, shallow=False)):
            self.changed.append(name)

    def commit(self) -> None:
        """Moves the files in, in the order of adding. If it is cut short, the next export finishes it."""
        # A file is listed before it appears, and until it has gone.
        self._write_list(self._earlier | self.files)
        for number, name in enumerate(self.changed):
            (self._path / name).parent.mkdir(parents=True, exist_ok=True)
            (self._drafts / str(number)).replace(self._path / name)
        for name in self.stale:
            self._remove(name)
        self._write_list((self._earlier | self.files).difference(self.stale))
        # Without it, GitHub Pages would run Jekyll over the files.
        with suppress(FileExistsError):
            (self._path / ".nojekyll").touch(exist_ok=False)

    def discard_drafts(self) -> None:
        shutil.rmtree(self._drafts, ignore_errors=True)

    def _remove(self, name: str) -> None:
        (self._path / name).unlink(missing_ok=True)
        for folder in PurePosixPath(name).parents[:-1]:
            with suppress(OSError):
                (self._path / folder).rmdir()

    def _read_list(self) -> set[str]:
        if not (self._path / LIST).exists():
            found = sorted(each.name for each in self._path.iterdir()) if self._path.exists() else []
            if others := [name for name in found if not _BESIDE_A_SITE.fullmatch(name)]:
                raise Refused(
                    f"{self._path} is not an exported site, and holds other things, such as {others[0]}. "
                    "Give a new or empty folder."
                )
            return set()
        with suppress(ValueError, TypeError, KeyError):
            names = json.loads((self._path / LIST).read_bytes())["files"]
            # The list may have been edited, and must not name anything hidden or outside the folder.
            if isinstance(names, list) and not any(re.search(r"(^|/)(\.|/|$)|[\\:]", name) for name in names):
                return set(names)
        raise Refused(f"{self._path / LIST} is damaged. Put it back as it was, or export to a new folder.")

    def _write_list(self, names: set[str]) -> None:
        content = json.dumps({"files": sorted(names)}, indent=0).encode() + b"\n"
        if not (self._path / LIST).exists() or (self._path / LIST).read_bytes() != content:
            (self._drafts / LIST).write_bytes(content)
            (self._drafts / LIST).replace(self._path / LIST)
