"""The OpenAPI document. Its actions are those of the campaign's game."""

from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import BaseModel

from woundbook.web.host import Host

_SCHEMAS = "#/components/schemas/"
_REFERENCE = _SCHEMAS + "{model}"
ACTION = {"$ref": f"{_SCHEMAS}Action"}


def takes(body: type[BaseModel] | dict[str, str]) -> dict[str, Any]:
    """For a route that reads its own body, so that errors are worded as everywhere else."""
    schema = body if isinstance(body, dict) else body.model_json_schema(ref_template=_REFERENCE)
    return {"requestBody": {"content": {"application/json": {"schema": schema}}}}


def document(app: FastAPI, host: Host) -> dict[str, Any]:
    whole = get_openapi(title="Woundbook", version=version("woundbook"), routes=app.routes)
    schemas, choices = whole["components"]["schemas"], {}
    for operation in (each for path in whole["paths"].values() for each in path.values()):
        for body in operation.get("requestBody", {}).get("content", {}).values():
            schemas |= body["schema"].pop("$defs", {})
    for do, action in host.campaign.ruleset.action_types.items() if host.campaign else ():
        schema = action.model_json_schema(ref_template=_REFERENCE)
        schemas |= schema.pop("$defs", {})
        schema["properties"] = {"do": {"const": do, "type": "string"}, **schema["properties"]}
        schema["required"] = ["do", *schema.get("required", ())]
        schemas[name := f"{action.__name__}Action"] = schema
        choices[do] = _SCHEMAS + name
    schemas["Action"] = {"type": "object"}
    if choices:
        schemas["Action"]["oneOf"] = [{"$ref": place} for place in choices.values()]
        schemas["Action"]["discriminator"] = {"propertyName": "do", "mapping": choices}
    return whole
