"""The root of the JSON API, and its reference page."""

import errno
import logging
from collections.abc import Iterator
from typing import Any

from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, ValidationError

from desk.busy import busy_reply
from evaluations.outcomes.streams import api as streams
from evaluations.parameters import BadParameters
from evaluations.ranking.reuse.api import agents, corrections, entries, methodologies, scores
from ledger.waiting import gave_up

logger = logging.getLogger(__name__)
api = NinjaAPI(title="Agent Trust Index", version="1", urls_namespace="api", docs_url=None)
for module in (scores, agents, corrections, methodologies, streams, entries):
    api.add_router("", module.router)


@api.exception_handler(BadParameters)
def _bad_parameters(request: HttpRequest, bad: BadParameters) -> HttpResponse:
    detail = " ".join(f"{name}: {cause}" for name, cause in bad.problems.items())
    return api.create_response(request, {"detail": detail, "parameters": bad.problems}, status=400)


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    problems = {
        str(problem["loc"][-1]): problem["msg"].removeprefix("Value error, ") for problem in error.errors
    }
    return _bad_parameters(request, BadParameters(problems))


@api.exception_handler(Http404)
def _not_found(request: HttpRequest, error: Http404) -> HttpResponse:
    return api.create_response(request, {"detail": str(error), "parameters": {}}, status=404)


@api.exception_handler(AuthenticationError)
def _no_token(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    response = api.create_response(request, {"detail": str(error)}, status=401)
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(OSError)
@api.exception_handler(OperationalError)
def _cannot_store(request: HttpRequest, error: OSError | OperationalError) -> HttpResponse:
    if gave_up(error):
        return busy_reply(request)
    logger.error("The API could not answer %s", request.path, exc_info=error)
    if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
        return api.create_response(
            request, {"detail": "The site’s disk is full. Nothing was stored."}, status=507
        )
    return api.create_response(
        request, {"detail": "The site cannot do this now. Try again later."}, status=503
    )


def _type_of(schema: dict[str, Any]) -> str:
    """A JSON Schema in a few words."""
    if "$ref" in schema:
        return str(schema["$ref"]).rpartition("/")[2].strip("_").replace("_", " of ")
    if "anyOf" in schema:
        return " or ".join(map(_type_of, schema["anyOf"]))
    if "enum" in schema:
        return " | ".join(map(str, schema["enum"]))
    if schema.get("items"):
        return f"list of {_type_of(schema['items'])}"
    if isinstance(schema.get("additionalProperties"), dict):
        return f"map to {_type_of(schema['additionalProperties'])}"
    return str(schema.get("format") or schema.get("type", "any"))


def _operations(document: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            success = operation["responses"][min(operation["responses"])].get("content", {})
            yield {
                **operation,
                "method": method.upper(),
                "path": path,
                "returns": _type_of(success.get("application/json", {}).get("schema", {})),
                "rows": [
                    (
                        each["name"],
                        _type_of(each["schema"]).removesuffix(" or null"),
                        each.get("description", ""),
                    )
                    for each in operation["parameters"]
                ],
            }


def reference(request: HttpRequest) -> HttpResponse:
    """Shows the OpenAPI document as a plain page. Swagger UI would need inline styles and JavaScript."""
    document = api.get_openapi_schema()
    shapes = {
        _type_of({"$ref": name}): [
            (field, _type_of(schema), schema.get("description", ""))
            for field, schema in shape.get("properties", {}).items()
        ]
        for name, shape in sorted(document["components"]["schemas"].items())
        if f"/{name}'" in repr(document)
    }
    return render(
        request, "api/reference.html", {"operations": list(_operations(document)), "shapes": shapes.items()}
    )
