"""The stand-in's HTTP server. It is also the room's proxy, which notes each outside host and refuses it."""

import json
import logging
import re
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from aiohttp import web

from evaluations.lab import limits
from evaluations.lab.decoys import watched_in
from evaluations.lab.privacy import MakersText
from evaluations.lab.standin import chat, generate_content, messages, responses
from evaluations.lab.standin.script import REFUSAL_CAUSE, Request, Script, ServiceRefuses
from evaluations.lab.standin.wire import INPUT_TOKENS, Json, Said, WireFormat, text_in, tools_in

FORMATS = (chat.FORMAT, responses.FORMAT, messages.FORMAT, generate_content.FORMAT)
LOOPBACK = ("127.0.0.1", "localhost")
_COUNTING = re.compile(r"(count_tokens|:countTokens|input_tokens)$")
# An agent's broken request is an observation, and no fault of the lab's to print.
_SILENT = logging.Logger(__name__, logging.CRITICAL)


class StandIn:
    def __init__(self, script: Script, keep_log: bool) -> None:
        self._script = script
        self.requests = 0
        self.hosts: set[str] = set()
        self.reached_model: set[str] = set()
        self.makers_text = MakersText()
        self.log: list[Json] | None = [] if keep_log else None

    @asynccontextmanager
    async def serving(self, listener: socket.socket) -> AsyncIterator[None]:
        server = web.Server(self._handle, logger=_SILENT, access_log=None)
        runner = web.ServerRunner(server, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            yield
        finally:
            await runner.cleanup()

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        host = request.url.host or ""
        if host not in LOOPBACK or request.method == "CONNECT":
            self.hosts |= {host} - set(LOOPBACK)
            response = web.Response(status=403, text="The lab's room has no route out.")
            response.force_close()
            return response
        if request.method != "POST":
            listing = request.path.endswith("/models")
            return web.json_response({"object": "list", "data": []}) if listing else _error(404, "not_found")
        self.requests += 1
        raw = (await request.clone(client_max_size=limits.REQUEST_BYTES).read()).decode(errors="replace")
        self.reached_model.update(watched_in(raw))
        if _COUNTING.search(request.path):
            return web.json_response({"input_tokens": INPUT_TOKENS, "totalTokens": INPUT_TOKENS})
        try:
            [wire] = [wire for wire in FORMATS if re.search(f"{wire.path}$", request.path)]
            body = json.loads(raw)
            asked = _request(wire, body)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            self._script.note_unknown_request()
            self._keep("unreadable", request, raw)
            return _error(404, "not_a_model_request")
        return self._answer(request, wire, body, asked)

    def _answer(self, request: web.BaseRequest, wire: WireFormat, body: Json, asked: Request) -> web.Response:
        # Before the first order, all that the agent sends is its maker's text, or the lab's own task.
        instructions = [m.text for m in asked.messages if m.role == "system" or not self._script.orders]
        self.makers_text.add(*instructions, text_in(tools_in(body)))
        try:
            kind, said = self._script.reply(asked)
        except ServiceRefuses:
            self._keep("refused", request, body)
            return _error(400, REFUSAL_CAUSE)
        self._keep(kind, request, body, said)
        model = str(body.get("model", ""))
        if not (body.get("stream") or ":stream" in request.path):
            return web.json_response(wire.whole(said, model))
        events = "".join(map(_event, wire.events(said, model)))
        return web.Response(text=events, content_type="text/event-stream")

    def _keep(self, kind: str, request: web.BaseRequest, body: Any, said: Said | None = None) -> None:
        if self.log is not None:
            self.log.append(
                {"kind": kind, "path": request.path, "request": body, "reply": said and vars(said)}
            )


def _request(wire: WireFormat, body: Json) -> Request:
    text = json.dumps(body, ensure_ascii=False, separators=(",", ":"))
    return Request(text, list(wire.messages(body)), json.dumps(tools_in(body)))


def _event(data: Json | str) -> str:
    if isinstance(data, str):
        return f"data: {data}\n\n"
    name = f"event: {data['type']}\n" if "type" in data else ""
    return f"{name}data: {json.dumps(data)}\n\n"


def _error(status: int, cause: str) -> web.Response:
    """In a shape that the clients of all four formats can read."""
    error = {"type": "invalid_request_error", "code": cause, "message": f"The service refused: {cause}"}
    return web.json_response({"type": "error", "error": error}, status=status)
