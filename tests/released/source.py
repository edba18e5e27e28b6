"""Taking the released commit out of git."""

import subprocess
from pathlib import Path

RELEASE = "a8d0620"
ROOT = Path(__file__).resolve().parents[2]


def unpack_release(folder):
    """Returns False if this copy has no such history."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode == 0:
        subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    return archive.returncode == 0
