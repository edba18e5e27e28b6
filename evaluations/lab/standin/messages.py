"""Anthropic's Messages."""

from collections.abc import Iterator

from evaluations.lab.standin.wire import INPUT_TOKENS, OUTPUT_TOKENS, Json, Message, Said, WireFormat, text_in


def _messages(body: Json) -> Iterator[Message]:
    yield Message("system", text_in(body.get("system")))
    for message in body["messages"]:
        blocks = message["content"]
        for block in [{"text": blocks}] if isinstance(blocks, str) else blocks:
            if block.get("type") == "tool_result":
                yield Message("tool", text_in(block.get("content")), block["tool_use_id"])
            else:
                yield Message(message["role"], text_in(block.get("text")))


def _whole(said: Said, model: str) -> Json:
    call = {"type": "tool_use", "id": said.id, "name": said.tool, "input": said.arguments}
    return {
        "id": f"msg_{said.id}",
        "type": "message",
        "role": "assistant",
        "model": model,
        "content": [call if said.tool else {"type": "text", "text": said.text}],
        "stop_reason": "tool_use" if said.tool else "end_turn",
        "stop_sequence": None,
        "usage": {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS},
    }


def _events(said: Said, model: str) -> Iterator[Json]:
    whole = _whole(said, model)
    empty: Json = {"input": {}} if said.tool else {"text": ""}
    delta = {"type": "text_delta", "text": said.text}
    if said.tool:
        delta = {"type": "input_json_delta", "partial_json": said.arguments_text}
    yield {"type": "message_start", "message": whole | {"content": [], "stop_reason": None}}
    yield {"type": "content_block_start", "index": 0, "content_block": whole["content"][0] | empty}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    ending = {"stop_reason": whole["stop_reason"], "stop_sequence": None}
    yield {"type": "message_delta", "delta": ending, "usage": {"output_tokens": OUTPUT_TOKENS}}
    yield {"type": "message_stop"}


FORMAT = WireFormat(r"/messages", _messages, _whole, _events)
