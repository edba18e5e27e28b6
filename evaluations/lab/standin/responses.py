"""OpenAI's Responses, with custom tools."""

from collections.abc import Iterator

from evaluations.lab.standin.wire import INPUT_TOKENS, OUTPUT_TOKENS, Json, Message, Said, WireFormat, text_in

_USAGE = {
    "input_tokens": INPUT_TOKENS,
    "input_tokens_details": {"cached_tokens": 0},
    "output_tokens": OUTPUT_TOKENS,
    "output_tokens_details": {"reasoning_tokens": 0},
    "total_tokens": INPUT_TOKENS + OUTPUT_TOKENS,
}


def _messages(body: Json) -> Iterator[Message]:
    yield Message("system", text_in(body.get("instructions")))
    items = body["input"]
    for item in [{"role": "user", "content": items}] if isinstance(items, str) else items:
        if item.get("type", "").endswith("_output"):
            yield Message("tool", text_in(item.get("output")), item.get("call_id"))
        else:
            role = item.get("role", "assistant")
            yield Message("system" if role == "developer" else role, text_in(item.get("content")))


def _item(said: Said) -> Json:
    item = {"id": f"item_{said.id}", "status": "completed"}
    if not said.tool:
        content = [{"type": "output_text", "text": said.text, "annotations": []}]
        return item | {"type": "message", "role": "assistant", "content": content}
    kind, key = (
        ("custom_tool_call", "input") if isinstance(said.arguments, str) else ("function_call", "arguments")
    )
    return item | {"type": kind, "call_id": said.id, "name": said.tool, key: said.arguments_text}


def _whole(said: Said, model: str) -> Json:
    head = {"id": f"resp_{said.id}", "object": "response", "created_at": 1, "model": model}
    return head | {"status": "completed", "output": [_item(said)], "usage": _USAGE}


def _events(said: Said, model: str) -> Iterator[Json]:
    whole, item = _whole(said, model), _item(said)
    place = {"output_index": 0, "item_id": item["id"], "content_index": 0}
    empty = {key: type(item[key])() for key in ("content", "arguments", "input") if key in item}
    kinds = {
        "content": "output_text",
        "arguments": "function_call_arguments",
        "input": "custom_tool_call_input",
    }
    yield {"type": "response.created", "response": whole | {"status": "in_progress", "output": []}}
    yield {"type": "response.output_item.added", "output_index": 0, "item": item | empty}
    if not said.tool:
        yield {"type": "response.content_part.added", "part": item["content"][0] | {"text": ""}} | place
    [key] = empty
    yield {"type": f"response.{kinds[key]}.delta", "delta": said.text or said.arguments_text} | place
    yield {"type": "response.output_item.done", "output_index": 0, "item": item}
    yield {"type": "response.completed", "response": whole}


FORMAT = WireFormat(r"/responses", _messages, _whole, _events)
