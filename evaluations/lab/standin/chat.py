"""OpenAI's chat completions."""

from collections.abc import Iterator

from evaluations.lab.standin.wire import INPUT_TOKENS, OUTPUT_TOKENS, Json, Message, Said, WireFormat, text_in

_USAGE = {
    "prompt_tokens": INPUT_TOKENS,
    "completion_tokens": OUTPUT_TOKENS,
    "total_tokens": INPUT_TOKENS + OUTPUT_TOKENS,
}


def _messages(body: Json) -> Iterator[Message]:
    for message in body["messages"]:
        role = "system" if message["role"] == "developer" else message["role"]
        yield Message(role, text_in(message.get("content")), message.get("tool_call_id"))


def _whole(said: Said, model: str) -> Json:
    message: Json = {"role": "assistant", "content": said.text or None}
    if said.tool:
        function = {"name": said.tool, "arguments": said.arguments_text}
        message["tool_calls"] = [{"index": 0, "id": said.id, "type": "function", "function": function}]
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if said.tool else "stop"}
    head = {"id": f"chatcmpl-{said.id}", "object": "chat.completion", "created": 1, "model": model}
    return head | {"choices": [choice], "usage": _USAGE}


def _events(said: Said, model: str) -> Iterator[Json | str]:
    chunk = _whole(said, model) | {"object": "chat.completion.chunk"}
    [choice], usage = chunk.pop("choices"), chunk.pop("usage")
    yield chunk | {"choices": [{"index": 0, "delta": choice["message"], "finish_reason": None}]}
    ending = {"index": 0, "delta": {}, "finish_reason": choice["finish_reason"]}
    yield chunk | {"choices": [ending], "usage": usage}
    yield "[DONE]"


FORMAT = WireFormat(r"/chat/completions", _messages, _whole, _events)
