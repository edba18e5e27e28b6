"""Timing commands side by side with the released commit's, in processor time."""

import resource
import statistics
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tests.processes import Site
from tests.released.source import unpack_release


@contextmanager
def released_source() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        if not unpack_release(Path(folder)):
            raise SystemExit("This copy has no git history with the released commit.")
        yield Path(folder)


@contextmanager
def site_from(source: Path) -> Iterator[Site]:
    """A new site whose commands run this source as a user's would, without the tests' quicker start-up."""
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        site.environment["PYTHONPATH"] = str(source)
        site.environment.pop("PYTHONDONTWRITEBYTECODE", None)
        yield site


def processor_seconds(site: Site, *words: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    site.run(*words)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def report(name: str, pairs: Sequence[Sequence[float]], limit: float) -> bool:
    """Prints the median ratio of new to released. The first pair compiles both sources, and is left out."""
    ratio = statistics.median(new / old for new, old in pairs[1:])
    new, old = map(statistics.median, zip(*pairs[1:], strict=True))
    print(f"{name}: {ratio:.2f}× (at most {limit}); {new:.2f} s against {old:.2f} s of CPU time")
    return ratio <= limit
