"""The log for programs, under `/log/`."""

import re
from collections.abc import Callable
from functools import wraps

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.views.decorators.http import require_safe

from ledger.compressing import compressed
from ledger.errors import Invalid, Refused
from ledger.formats.notes import DECIMAL
from ledger.formats.tiles import ENTRIES, Tile
from ledger.reading import log_size, public_key
from ledger.records import Record
from ledger.snapshots import Snapshot, published_checkpoint

TEXT = "text/plain; charset=utf-8"
FOR_GOOD = "public, max-age=31536000, immutable"
View = Callable[..., HttpResponseBase]


def log_resource(view: View) -> View:
    """Opens a view to any origin, with errors in plain text. Caches may not store it unless it says so."""

    @wraps(view)
    def serve(request: HttpRequest, **arguments: object) -> HttpResponseBase:
        try:
            response = view(request, **arguments)
        except Http404 as error:
            response = HttpResponse(f"{error}\n", TEXT, status=404)
        except Refused:
            # The cause names files on the server, so it is for the operator alone.
            response = HttpResponse("The log cannot be signed or read at present.\n", TEXT, status=503)
        response.headers.setdefault("Cache-Control", "no-store")
        response["Access-Control-Allow-Origin"] = "*"
        return response

    return require_safe(serve)


def requested_snapshot(request: HttpRequest) -> Snapshot:
    """The log at `?size=`, or else all of it."""
    size = log_size()
    asked = request.GET.get("size", str(size))
    if not re.fullmatch(DECIMAL, asked) or int(asked) > size:
        raise Http404(f"The size must be a whole number from 0 to {size}.")
    return Snapshot(int(asked))


@log_resource
def checkpoint(request: HttpRequest) -> HttpResponse:
    return HttpResponse(published_checkpoint(), TEXT)


@log_resource
def key(request: HttpRequest) -> HttpResponse:
    return HttpResponse(f"{public_key()}\n", TEXT)


@log_resource
def tile(request: HttpRequest, path: str) -> HttpResponse:
    try:
        wanted = Tile.parse(f"tile/{path}")
    except Invalid:
        raise Http404("This is not the path of a tile.") from None
    snapshot = Snapshot()
    if wanted.span.stop > snapshot.size:
        raise Http404("The log has not reached this tile.")
    response = HttpResponse(
        snapshot.tile(wanted), "application/octet-stream", headers={"Cache-Control": FOR_GOOD}
    )
    # Hashes do not compress.
    return compressed(request, response) if wanted.level == ENTRIES else response


@log_resource
def bodies(request: HttpRequest) -> StreamingHttpResponse:
    """Serves `bodies.jsonl`. Caches may never store it, because a redaction must reach every copy."""
    pieces = requested_snapshot(request).bodies_file()
    return compressed(request, StreamingHttpResponse(pieces, "application/jsonl; charset=utf-8"))


@log_resource
def attached_file(request: HttpRequest, record: Record, seq: str) -> StreamingHttpResponse:
    assert record.attachment
    if not record.public_files(log_size()).filter(entry=int(seq)).exists():
        raise Http404("This entry has no public file.")
    pieces = record.attachment.read(int(seq))
    return compressed(request, StreamingHttpResponse(pieces, record.attachment.content_type))
