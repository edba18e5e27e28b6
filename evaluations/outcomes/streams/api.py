"""The API for streams: makers send files with a token, and anyone reads what is published."""

import datetime
from collections.abc import Iterator
from functools import partial
from typing import Any, Literal

from django.http import Http404, HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from ninja import Field, Query, Router, Schema, Status
from ninja.errors import HttpError
from ninja.security import HttpBearer

from evaluations.api_parameters import Page, Paging, Problem, State, responses
from evaluations.models import Agent
from evaluations.outcomes.models import Token, Upload
from evaluations.outcomes.streams import receiving
from evaluations.outcomes.streams.actions import token_for
from evaluations.outcomes.streams.rates import latest_batches
from evaluations.outcomes.streams.views import stream_context, whole
from evaluations.outcomes.tasks import queue_import
from evaluations.spellings import DateOrder
from ledger.actors import MAKER
from ledger.errors import NotAllowed, Refused

router = Router(tags=["Outcomes"])

STATUS_OF_REFUSAL = {NotAllowed: 403, receiving.TooLarge: 413, receiving.TooMany: 429}
_BINARY = {"type": "string", "format": "binary"}
FILE_BODY = {
    "required": True,
    "content": {
        "application/octet-stream": {"schema": _BINARY},
        "multipart/form-data": {"schema": {"type": "object", "properties": {"file": _BINARY}}},
    },
}


class MakersToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Token | None:
        return token_for(token)


class StreamOut(Schema):
    agent: str = Field(alias="stream.agent.slug")
    name: str = Field(alias="stream.name")
    supplier: Literal["maker", "index"] = Field(alias="stream.supplier")
    total: int = Field(alias="figures.total")
    passed: int = Field(alias="figures.passed")
    tasks: int = Field(alias="figures.tasks")
    pass_rate: float = Field(alias="figures.pass_rate")
    interval: list[float] = Field(alias="figures.interval", description="95%.")
    last_time: str | None = Field(alias="figures.last_time", description="Of the last line.")
    date: datetime.date = Field(description="Of the latest batch.")
    entry: int = Field(alias="entry_id", description="The latest batch's ledger entry.")


class ClaimOut(Schema):
    claim: str
    verdict: Literal["supported", "contradicted", "too little data"]
    quote: str
    source: str


class StreamDetail(Schema):
    stream: StreamOut
    lines: str = Field(description="The address of its lines.")
    refusals: int = Field(description="Ledgers refused for changing or dropping a verdict.")
    claims: list[ClaimOut]
    report: dict[str, Any] = Field(description="As `outcomes --json`. An earlier state has no texts.")


class UploadOut(Schema):
    id: int
    stream: str = Field(alias="stream.name")
    state: Literal["waiting", "running", "done", "refused"]
    progress: int = Field(description="From 0 to 100.")
    added: int
    unreadable: int
    messages: list[str] = Field(description="The result, then warnings and unreadable lines.")
    url: str = Field(description="Ask here, with the token, until it is done or refused.")

    @staticmethod
    def resolve_messages(upload: Upload) -> list[str]:
        return [each["message"] for each in upload.said]

    @staticmethod
    def resolve_url(upload: Upload, context: dict[str, Any]) -> str:
        return str(context["request"].build_absolute_uri(reverse("api:upload", args=[upload.pk])))


class StreamsQuery(State, Paging):
    agent: str | None = Field(None, description="Only this agent's, by its slug.")


class FileOptions(Schema):
    encoding: str = Field("utf-8", description="Of the file, such as cp949.")
    date_order: DateOrder | None = Field(None, description="How to read a date like 01/02/2026.")
    task_field: str = Field("", description="The dotted path of the key or column that names the task.")
    passed_field: str = Field("", description="The dotted path of the key, column or score that decides.")
    threshold: float | None = Field(None, description="The least score that passes.")


@router.get("/streams", response=responses(Page[StreamOut]), summary="Published outcome streams")
def streams(request: HttpRequest, query: Query[StreamsQuery]) -> dict[str, Any]:
    agents = [get_object_or_404(Agent, slug=query.agent).pk] if query.agent else None
    return query.of(request, latest_batches(query.reading().viewpoint, agents))


@router.get("/agents/{slug}/streams/{name}", response=responses(StreamDetail), summary="A stream's report")
def stream(request: HttpRequest, slug: str, name: str, query: Query[State]) -> dict[str, Any]:
    reading = query.reading()
    batch = latest_batches(reading.viewpoint).filter(stream__agent__slug=slug, stream__name=name).first()
    if batch is None:
        raise Http404("No such stream has been published.")
    shown = stream_context(whole(batch), reading.viewpoint)
    return {
        "stream": batch,
        "lines": request.build_absolute_uri(reverse("stream_lines", args=[slug, name]) + reading.query),
        "refusals": shown["refusal_count"],
        "claims": [
            {**judgement, "quote": claim.quote, "source": claim.source}
            for claim, judgement, withdrawal in shown["claims"]
            if not withdrawal
        ],
        "report": shown["report"],
    }


@router.post(
    "/agents/{slug}/streams/{name}",
    auth=MakersToken(),
    response={202: UploadOut, **dict.fromkeys((400, 401, 403, 404, 411, 413, 429, 503, 507), Problem)},
    summary="Send an outcome file",
    openapi_extra={"requestBody": FILE_BODY},
)
def send(request: HttpRequest, slug: str, name: str, options: Query[FileOptions]) -> Status[Upload]:
    """The body is the file, of up to 500 MB. It needs the header `Authorization: Bearer TOKEN`."""
    length = request.headers.get("Content-Length", "")
    if not length.isdecimal():
        raise HttpError(411, "Send the file with a Content-Length.")
    try:
        receiving.refuse_too_large(int(length) - receiving.FORM_OVERHEAD_BYTES)
        upload = receiving.receive_upload(
            actor=MAKER,
            token=request.auth,  # type: ignore[attr-defined]
            agent=get_object_or_404(Agent, slug=slug),
            stream=name,
            chunks=_chunks(request, int(length)),
            name="The file",
            encoding=options.encoding,
            date_order=options.date_order or "",
            task_field=options.task_field,
            passed_field=options.passed_field,
            threshold=options.threshold,
        )
    except Refused as refusal:
        raise HttpError(STATUS_OF_REFUSAL.get(type(refusal), 400), str(refusal)) from None
    queue_import(upload)
    return Status(202, upload)


def _chunks(request: HttpRequest, length: int) -> Iterator[bytes]:
    """The file in the request, read only when asked for, so that a refused sender costs nothing."""
    if request.content_type == "multipart/form-data":
        try:
            yield from request.FILES["file"].chunks()  # type: ignore[union-attr]
        except (KeyError, MultiPartParserError):
            raise Refused("The form needs a field called file.") from None
        return
    for chunk in iter(partial(request.read, receiving.CHUNK_BYTES), b""):
        length -= len(chunk)
        yield chunk
    if length:
        # Half a ledger would look like one whose verdicts were dropped.
        raise Refused("The file did not arrive whole. Send it again.")


@router.get(
    "/uploads/{number}",
    auth=MakersToken(),
    response={**responses(UploadOut), 401: Problem},
    summary="What became of a file",
    url_name="upload",
)
def upload_state(request: HttpRequest, response: HttpResponse, number: int) -> Upload:
    add_never_cache_headers(response)
    own = Upload.objects.filter(stream__agent=request.auth.agent, actor=MAKER.handle)  # type: ignore[attr-defined]
    return get_object_or_404(own, pk=number)
