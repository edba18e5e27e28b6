"""Finds the Node.js or Python that an agent needs, or fetches it into the lab's cache."""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from packaging.specifiers import SpecifierSet
from platformdirs import user_cache_path

from evaluations.lab.room.walls import Mount
from ledger.errors import Refused

Say = Callable[[str], None]


@dataclass(frozen=True)
class Language:
    title: str
    programs: tuple[str, ...]
    print_version_and_path: tuple[str, ...]
    conda_package: str


NODE = Language("Node.js", ("node",), ("-p", "`${process.versions.node}\n${process.execPath}`"), "nodejs=24")
PYTHON = Language(
    "Python",
    ("python3", "python3.12", "python3.13", "python3.11"),
    ("-Ic", "import sys; print('%d.%d.%d' % sys.version_info[:3], sys._base_executable, sep='\\n')"),
    "python=3.12",
)


@dataclass(frozen=True)
class Runtime:
    name: str
    # As the room sees it.
    program: Path
    mounts: list[Mount]


def cache_folder() -> Path:
    return user_cache_path("trustindex") / "lab"


def find_runtime(language: Language, versions: str, say: Say) -> Runtime:
    for program in _candidates(language, say):
        asked = subprocess.run([program, *language.print_version_and_path], capture_output=True, text=True)
        version, _, path = asked.stdout.strip().partition("\n")
        if asked.returncode == 0 and SpecifierSet(versions).contains(version):
            return _runtime(f"{language.title} {version}", Path(path).resolve())
    raise Refused(
        f"This agent needs {language.title} {versions}, and there is none on PATH. Install it, or install "
        f"micromamba, with which the lab fetches {language.conda_package} from conda-forge by itself."
    )


def _candidates(language: Language, say: Say) -> Iterator[str | Path]:
    yield from filter(None, map(shutil.which, language.programs))
    prefix = cache_folder() / "runtimes" / language.conda_package.replace("=", "-")
    prefix.parent.mkdir(parents=True, exist_ok=True)
    complete = prefix / "complete"
    with FileLock(f"{prefix}.lock"):
        if not complete.exists() and (micromamba := shutil.which("micromamba")):
            say(f"Fetching {language.title} from conda-forge")
            shutil.rmtree(prefix, ignore_errors=True)
            command = [micromamba, "create", "-qy", "--no-rc", "-c", "conda-forge", "-p", str(prefix)]
            fetched = subprocess.run([*command, language.conda_package], capture_output=True, text=True)
            if fetched.returncode:
                raise Refused(f"micromamba could not fetch {language.title}:\n{fetched.stderr.strip()}")
            complete.touch()
    if complete.exists():
        yield prefix / "bin" / language.programs[0]


def _runtime(name: str, program: Path) -> Runtime:
    """Shows the room the program and its libraries, and nothing else that was installed beside them."""
    prefix = program.parents[1]
    if prefix in (Path("/usr"), Path("/usr/local")):
        return Runtime(name, program, [])
    # The lab's own can be moved. Others, such as pyenv's, may look for their libraries where they were built.
    ours = prefix.is_relative_to(cache_folder().resolve())
    seen_at = Path("/opt", prefix.name) if ours else prefix
    names = {program.name, program.name.partition(".")[0]}
    mounts = [Mount(program, os.fspath(seen_at / "bin" / name)) for name in sorted(names)]
    for folder in ("lib", "share/terminfo"):
        if (prefix / folder).is_dir():
            mounts.append(Mount(prefix / folder, os.fspath(seen_at / folder)))
    return Runtime(name, seen_at / "bin" / program.name, mounts)
