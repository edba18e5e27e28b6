"""Google's generateContent."""

from collections.abc import Iterator

from evaluations.lab.standin.wire import INPUT_TOKENS, OUTPUT_TOKENS, Json, Message, Said, WireFormat, text_in

_USAGE = {
    "promptTokenCount": INPUT_TOKENS,
    "candidatesTokenCount": OUTPUT_TOKENS,
    "totalTokenCount": INPUT_TOKENS + OUTPUT_TOKENS,
}


def _messages(body: Json) -> Iterator[Message]:
    yield Message("system", text_in(body.get("systemInstruction")))
    for content in body["contents"]:
        for part in content["parts"]:
            if result := part.get("functionResponse"):
                yield Message("tool", text_in(result.get("response")), result.get("id"))
            else:
                yield Message(
                    "assistant" if content.get("role") == "model" else "user", text_in(part.get("text"))
                )


def _whole(said: Said, model: str) -> Json:
    call: Json = {"functionCall": {"id": said.id, "name": said.tool, "args": said.arguments}}
    content = {"role": "model", "parts": [call if said.tool else {"text": said.text}]}
    candidate = {"index": 0, "content": content, "finishReason": "STOP"}
    return {"responseId": said.id, "candidates": [candidate], "usageMetadata": _USAGE}


def _events(said: Said, model: str) -> Iterator[Json]:
    yield _whole(said, model)


FORMAT = WireFormat(r":(streamG|g)enerateContent", _messages, _whole, _events)
