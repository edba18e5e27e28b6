"""Naming files so that every file system can hold them all, and tell them apart."""

import hashlib
import unicodedata

INDEX = "index.html"
# Counted with each letter taken apart, as some file systems store it.
MAX_BYTES = 240


class FileNames:
    """Nearly every name stays as it is. One that differs from an earlier one only by case gains `~2`."""

    def __init__(self) -> None:
        self._alike: dict[tuple[str, str], list[str]] = {}

    def path_of(self, parts: list[str]) -> str:
        """Takes folders and then a file. With an empty file, the path ends in a slash."""
        *folders, file = parts
        path = ""
        for folder in folders:
            path += self._name(path, folder) + "/"
        return path + (file and self._name(path, file))

    def _name(self, parent: str, name: str) -> str:
        spelled = unicodedata.normalize("NFD", name)
        # Windows drops a last dot.
        if len(spelled.encode()) > MAX_BYTES or name.endswith("."):
            return f"{name[:20]}~{hashlib.sha256(name.encode()).hexdigest()[:12]}"
        folded = spelled.casefold()
        # A page's own file comes first, so that no folder takes its name.
        alike = self._alike.setdefault((parent, folded), [""] if folded == INDEX else [])
        if name not in alike:
            alike.append(name)
        place = alike.index(name)
        return f"{name}~{place + 1}" if place else name
