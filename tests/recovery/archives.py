"""Looking into backups, and altering them."""

import json
from zipfile import ZipFile


def members(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def site_data(path):
    """All that must come back the same: neither the backup's own time, nor the last self-audit."""
    return {
        name: [json.loads(line) for line in content.splitlines()] if name.startswith("tables/") else content
        for name, content in members(path).items()
        if name not in ("manifest.json", "tables/audit.selfaudit.jsonl")
    }


def rewritten(source, target, edit):
    """`edit` takes the members and the manifest, and changes them in place."""
    files = members(source)
    manifest = json.loads(files["manifest.json"])
    edit(files, manifest)
    with ZipFile(target, "w") as archive:
        for name, content in {**files, "manifest.json": json.dumps(manifest)}.items():
            archive.writestr(name, content)
    return target
