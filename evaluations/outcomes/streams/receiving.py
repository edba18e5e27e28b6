"""Takes a file in for a stream. Reading it is left to a job."""

import math
import os
import uuid
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from evaluations.models import Agent
from evaluations.outcomes.limits import MAX_FILE_BYTES
from evaluations.outcomes.models import MAX_NAME_LENGTH, MAX_PATH_LENGTH, OPEN, Supplier, Token, Upload, inbox
from evaluations.outcomes.notices import shortened
from evaluations.terminal import printable
from ledger.actors import Actor
from ledger.errors import NotAllowed, Refused
from ledger.writing import action

CHUNK_BYTES = 2**20
# What a form may add to the size of its file.
FORM_OVERHEAD_BYTES = 2**16
# So that a leaked or looping token cannot fill the disk.
MAX_MAKERS_STREAMS = 50
MAX_MAKERS_WAITING = 20


class TooLarge(Refused):
    def __init__(self) -> None:
        super().__init__(_("A file may hold at most 500 MB. Rotate the ledger, and send it in parts."))


class TooMany(Refused):
    """The sender should wait, and try again."""


def refuse_too_large(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise TooLarge


def stream_name(typed: str) -> str:
    name = slugify(typed.replace(".", "-").replace("/", "-"), allow_unicode=True)
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise Refused(
            _("A stream’s name needs from 1 to %(limit)d letters or digits.") % {"limit": MAX_NAME_LENGTH}
        )
    return name


def receive_upload(
    *,
    actor: Actor,
    agent: Agent,
    stream: str,
    chunks: Iterable[bytes],
    name: str,
    token: Token | None = None,
    supplier: str | None = None,
    encoding: str = "utf-8",
    date_order: str = "",
    task_field: str = "",
    passed_field: str = "",
    threshold: float | None = None,
) -> Upload:
    """Stores a file to be imported. An editor needs no token. A new stream is self-reported by default."""
    stream = stream_name(stream)
    _refuse_unknown_encoding(encoding)
    if threshold is not None and not math.isfinite(threshold):
        raise Refused(_("The threshold must be a number."))
    if token:
        supplier = Supplier.MAKER
    _admit(actor, token, agent, stream, supplier)
    upload = Upload(
        actor=actor.handle,
        name=shortened(printable(name), 200),
        stored_as=uuid.uuid4().hex,
        encoding=encoding,
        date_order=date_order,
        task_field=_checked_path(task_field),
        passed_field=_checked_path(passed_field),
        threshold=threshold,
    )
    try:
        upload.digest = _keep(chunks, upload.path)
        with action():
            # Again, since a large file takes a while to arrive.
            _admit(actor, token, agent, stream, supplier)
            upload.stream, _created = agent.streams.get_or_create(
                name=stream, defaults={"supplier": supplier or Supplier.MAKER}
            )
            upload.save()
            if token:
                Token.objects.filter(pk=token.pk).update(last_used=timezone.now())
    except BaseException:
        upload.path.unlink(missing_ok=True)
        raise
    return upload


def _checked_path(path: str) -> str:
    if len(path) > MAX_PATH_LENGTH or not path.isprintable():
        raise Refused(
            _("A field’s path is one line of at most %(limit)d characters.") % {"limit": MAX_PATH_LENGTH}
        )
    return path.strip()


def _refuse_unknown_encoding(encoding: str) -> None:
    with suppress(LookupError, ValueError):
        if len(encoding) <= 40 and "a".encode(encoding):
            return
    raise Refused(
        _("There is no text encoding called %(encoding)s.") % {"encoding": printable(encoding[:40])}
    )


def _admit(actor: Actor, token: Token | None, agent: Agent, stream: str, supplier: str | None) -> None:
    existing = agent.streams.defer("report").filter(name=stream).first()
    if token is None:
        actor.require_editor()
    elif not Token.objects.filter(pk=token.pk, agent=agent, revoked=None).exists():
        raise NotAllowed(_("This token is not good for this agent."))
    elif not existing and agent.streams.count() >= MAX_MAKERS_STREAMS:
        raise Refused(_("This agent has too many streams. Use one of them, or ask an editor."))
    elif Upload.objects.filter(stream__agent=agent, state__in=OPEN).count() >= MAX_MAKERS_WAITING:
        raise TooMany(_("Too many of this agent’s files are waiting to be read. Try again later."))
    if existing and supplier not in (None, existing.supplier):
        raise NotAllowed(
            _("The stream “%(name)s” is %(supplier)s, and one stream cannot mix suppliers. Name another.")
            % {"name": stream, "supplier": existing.get_supplier_display()}
        )


def _keep(chunks: Iterable[bytes], path: Path) -> str:
    """Writes the file to the inbox, and returns its digest."""
    inbox().mkdir(parents=True, exist_ok=True, mode=0o700)
    digest = sha256()
    with path.open("wb") as file:
        for chunk in chunks:
            refuse_too_large(file.tell() + len(chunk))
            digest.update(chunk)
            file.write(chunk)
        if not file.tell():
            raise Refused(_("The file is empty."))
        file.flush()
        os.fsync(file.fileno())
    return digest.hexdigest()
