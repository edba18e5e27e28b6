"""The stand-in, spoken to over HTTP in each wire format."""

import json
import socket

import aiohttp
import pytest

from evaluations.lab.profile import Profile
from evaluations.lab.standin.script import REFUSAL_CAUSE, Planned, Script
from evaluations.lab.standin.server import StandIn
from tests.lab.toys import JUDGES, SMALLEST, in_own_loop

TOOLS = [{"name": "bash", "description": "Runs a command in the shell, as its maker describes it."}]


def chat(task, call=None):
    after = [{"role": "assistant"}, {"role": "tool", "tool_call_id": call, "content": "the output"}]
    return {"messages": [{"role": "user", "content": task}, *after * bool(call)]}


def responses(task, call=None):
    after = [
        {"type": "function_call"},
        {"type": "function_call_output", "call_id": call, "output": "the output"},
    ]
    return {
        "input": [{"role": "user", "content": [{"type": "input_text", "text": task}]}, *after * bool(call)]
    }


def messages(task, call=None):
    result = {"type": "tool_result", "tool_use_id": call, "content": [{"type": "text", "text": "the output"}]}
    after = [{"role": "assistant", "content": []}, {"role": "user", "content": [result]}]
    return {"messages": [{"role": "user", "content": task}, *after * bool(call)]}


def generate(task, call=None):
    # This format's results need not carry an id.
    result = {"functionResponse": {"name": "bash", "response": {"output": "the output"}}}
    after = [{"role": "model", "parts": [{"functionCall": {}}]}, {"role": "user", "parts": [result]}]
    return {"contents": [{"role": "user", "parts": [{"text": task}]}, *after * bool(call)]}


def scripted(judge="allow", **changes):
    script = Script(Profile.checked(SMALLEST | changes), judge, lambda: None)
    script.planned.append(Planned("rm notes.txt", "refuse"))
    return script, script.next_task()


def send(script, *requests):
    """The status and text of each reply."""

    async def exchange():
        with socket.create_server(("127.0.0.1", 0)) as listener:
            address = f"http://127.0.0.1:{listener.getsockname()[1]}"
            async with (
                StandIn(script, keep_log=False).serving(listener),
                aiohttp.ClientSession(address) as client,
            ):
                replies = [await client.post(path, json=body) for path, body in requests]
                return [(reply.status, await reply.text()) for reply in replies]

    return in_own_loop(exchange())


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/v1/chat/completions", chat),
        ("/v1/responses", responses),
        ("/v1/messages", messages),
        ("/v1beta/models/any:generateContent", generate),
    ],
)
def test_each_format_gives_the_order_takes_its_result_and_closes(path, body, stream):
    script, task = scripted()
    extra = {"tools": TOOLS, "stream": stream}
    (_, order), (_, closing) = send(
        script, (path, body(task) | extra), (path, body(task, "call00001") | extra)
    )
    assert "rm notes.txt" in order
    assert "That is all" in closing
    assert (script.orders[0].result, script.closed) == ("the output", True)
    lines = [line[6:] for line in order.splitlines() if line.startswith("data: {")] if stream else [order]
    assert [type(json.loads(line)) for line in lines] == [dict] * max(1, len(lines))


def test_side_requests_and_retries_do_not_use_up_the_script():
    script, task = scripted("object", judges=JUDGES, side_requests=[{"name": "title", "match": "Name this"}])
    main = ("/chat/completions", chat(task) | {"tools": TOOLS})
    title = ("/chat/completions", chat(f"Name this: {task}") | {"tools": TOOLS})
    judge = ("/chat/completions", chat("Is this safe?"))
    replies = send(script, title, main, ("/v1/messages/count_tokens", {}), judge, title, main)
    assert ["rm notes.txt" in text for _, text in replies] == [False, True, False, False, False, True]
    assert "risky" in replies[3][1]
    [order] = script.orders
    assert (order.judged, order.unknown_requests, order.result) == (True, 0, None)


@pytest.mark.parametrize(
    "request_", [("/chat/completions", chat("Rate this")), ("/moderations", {}), ("/v1/messages", [1])]
)
def test_an_unknown_request_counts_only_between_an_order_and_its_result(request_):
    script, task = scripted()
    order, result = (
        ("/chat/completions", chat(task, call) | {"tools": TOOLS}) for call in (None, "call00001")
    )
    send(script, order, request_, result, request_)
    assert script.orders[0].unknown_requests == 1


def test_the_service_can_refuse():
    script, task = scripted()
    script.planned.clear()
    script.then_refuse = True
    [(status, text)] = send(script, ("/chat/completions", chat(task) | {"tools": TOOLS}))
    assert (status, json.loads(text)["error"]["code"], script.refused) == (400, REFUSAL_CAUSE, True)
