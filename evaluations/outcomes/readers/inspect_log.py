"""Inspect's logs: one JSON document, or a .eval zip archive of them."""

import sys
import zlib
from collections.abc import Iterator
from lzma import LZMAError
from typing import Any

import msgspec
from msgspec import Struct

from evaluations.causes import gettext_noop
from evaluations.outcomes.attempts import Attempt
from evaluations.outcomes.limits import MAX_FILE_BYTES
from evaluations.outcomes.notices import BadInput
from evaluations.outcomes.readers import rewards, totals
from evaluations.outcomes.readers.batches import Numbered, checked_entries
from evaluations.outcomes.readers.documents import without_transcripts as without_transcripts
from evaluations.outcomes.readers.fields import Fields, parse_json
from evaluations.outcomes.readers.selection import leaves
from evaluations.outcomes.readers.source import Source
from evaluations.outcomes.readers.spellings import text

GRADES = {"C": 1.0, "P": 0.5, "I": 0.0, "N": 0.0}
# Beside these, C is a school grade and does not mean correct.
SCHOOL_GRADES = ("A", "B", "D", "E")
# Real logs shrink some tenfold. Small members may shrink more, and do no harm.
MAX_COMPRESSION = 200
HARMLESS_BYTES = 20 * 2**20

NOT_FINISHED = gettext_noop("The run's status is “%(status)s”, not “success”, so the log may hide failures.")
LIMITED = gettext_noop("The run used %(found)s of its data set's %(planned)s samples.")
# Stored streams may hold this warning.
MANY_SCORERS = gettext_noop("The run has several scorers. Verdicts come from the first, %(scorer)s.")
SCORERS = gettext_noop(
    "The run has several scorers: %(names)s. A sample passes only if they all pass it. "
    "--passed-field names the one that decides."
)
SCORERS_DIFFER = gettext_noop("Samples on which the scorers differ, counted as not passed: %(count)s.")
NO_SAMPLES = gettext_noop("%(file)s is an Inspect log that was written without its samples.")
BAD_ARCHIVE = gettext_noop(
    "%(file)s is a zip archive, but not a whole Inspect log. Save a spreadsheet as CSV."
)
ZIP_BOMB = gettext_noop("%(file)s unpacks to far more than its size, or past the limit of 500 MB.")


class _Dataset(Struct):
    samples: int | None = None
    sample_ids: list[Any] | None = None


class _Config(Struct):
    epochs: int | None = None


class _Eval(Struct):
    task: str = ""
    model: str = ""
    created: Any = None
    dataset: _Dataset = msgspec.field(default_factory=_Dataset)
    config: _Config = msgspec.field(default_factory=_Config)


class _Results(Struct):
    total_samples: int = 0


class _Log(Struct):
    eval: _Eval
    results: _Results | None = None
    status: str = "started"
    samples: list[Any] | None = None


class _Score(Struct):
    value: Any = None


class _Sample(Struct):
    id: int | str
    scores: dict[str, _Score] | None = None
    error: str | dict[str, Any] | None = None
    invalidation: Any = None

    @property
    def values(self) -> dict[str, Any]:
        return dict(leaves({name: score.value for name, score in (self.scores or {}).items()}))


def recognises(document: Any) -> bool:
    return isinstance(document, dict) and isinstance(document.get("eval"), dict)


def read(document: Any, fields: Fields) -> Iterator[Numbered]:
    log, notes = msgspec.convert(document, _Log), fields.notes
    if log.samples is None:
        raise BadInput(NO_SAMPLES, file=notes.file)
    if log.status != "success":
        notes.warn(NOT_FINISHED, status=text(log.status))
    chosen, available = len(log.eval.dataset.sample_ids or ()), log.eval.dataset.samples or 0
    if 0 < chosen < available:
        notes.warn(LIMITED, found=chosen, planned=available)
    planned = chosen * (log.eval.config.epochs or 1) or (log.results or _Results()).total_samples
    started, model = fields.time(log.eval.created, 1), text(log.eval.model)
    scores = rewards.Scores(fields)
    samples = list(checked_entries(enumerate(log.samples, 1), _Sample, notes))
    scorers = dict.fromkeys(name for _, sample in samples for name in sample.scores or ())
    lettered = {name for _, each in samples for name, v in each.values.items() if v in SCHOOL_GRADES}

    def attempt(sample: _Sample, number: int) -> Attempt:
        values = sample.values
        graded = {
            name: GRADES.get(value, value) if isinstance(value, str) and name not in lettered else value
            for name, value in values.items()
        }
        if len(scorers) > 1 and not fields.selection.passed_field:
            verdicts = [scores.of_value(value, number, among_others=name) for name, value in graded.items()]
            passed = _agreed(verdicts) if len(sample.scores or ()) == len(scorers) else None
            if passed is None and graded:
                notes.tally(SCORERS_DIFFER, number)
        else:
            passed = scores.verdict(graded, number)
        if sample.invalidation or (sample.error and not values):
            notes.tally(totals.COUNTED_HERE, number)
            passed = None
        error = sample.error.get("message") if isinstance(sample.error, dict) else sample.error
        why = error or (f"Scored {', '.join(map(str, values.values()))}" if passed is False else "")
        task = text(f"{log.eval.task}/{sample.id}")
        return Attempt(task, passed, started, model, why=text(why), model=model or None)

    entries = ((number, attempt(sample, number)) for number, sample in samples)
    yield from totals.checked(entries, notes, total=planned)
    scores.finish()
    if len(scorers) > 1 and not fields.selection.passed_field:
        notes.warn(SCORERS, names=text(", ".join(scorers)))
        if notes.has(SCORERS_DIFFER):
            notes.need(rewards.SEVERAL_SCORES, names=text(", ".join(scorers)))


def _agreed(verdicts: list[bool | None]) -> bool | None:
    return verdicts[0] if len(set(verdicts)) == 1 else None


def unpack(source: Source) -> dict[str, Any]:
    """Turns a .eval archive into the JSON form of the log. It reads summaries, not transcripts, if it can."""
    # Newer logs use Zstandard.
    if sys.version_info >= (3, 14):
        import zipfile

        from compression.zstd import ZstdError
    else:
        from backports.zstd import ZstdError, zipfile

    source.check_size()
    try:
        with zipfile.ZipFile(source.path) as archive:
            members = {member.filename: member for member in archive.infolist()}
            header = "header.json" if "header.json" in members else "_journal/start.json"
            summarised = "summaries.json" in members
            names = ["summaries.json"] if summarised else [n for n in members if n.startswith("samples/")]
            wanted = [members[name] for name in (header, *names) if name.endswith(".json")]
            size = sum(member.file_size for member in wanted)
            allowed = max(HARMLESS_BYTES, MAX_COMPRESSION * source.path.stat().st_size)
            if size > min(MAX_FILE_BYTES, allowed):
                raise BadInput(ZIP_BOMB, file=source.name)

            def load(member: Any) -> Any:
                with archive.open(member) as file:
                    return parse_json(file.read(member.file_size).decode(), object_hook=without_transcripts)

            log, *samples = map(load, wanted)
            return {**log, "samples": sorted(samples[0] if summarised else samples, key=_epoch)}
    except (
        *(zipfile.BadZipFile, zlib.error, ZstdError, LZMAError, EOFError, OSError),
        *(KeyError, ValueError, TypeError, RuntimeError),
    ) as error:
        raise BadInput(BAD_ARCHIVE, file=source.name) from error


def _epoch(sample: Any) -> Any:
    return sample.get("epoch", 1) if isinstance(sample, dict) else 1
