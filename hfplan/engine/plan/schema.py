"""The JSON Schema of plan files. Run this module to rewrite the copy that ships."""

import json
from importlib.resources import files
from typing import Any

from hfplan.files.text import write_text

_SHIPPED = files("hfplan.engine.plan") / "plan.schema.json"


def shipped_schema() -> str:
    return _SHIPPED.read_text(encoding="utf-8")


def build_schema() -> str:
    """The schema's text, with the keys of every rulebook and module."""
    from hfplan.engine.assembly import assemble, edition_names, modules_for
    from hfplan.engine.plan.tables import plan_model

    rulesets = [assemble(edition, modules_for(edition)) for edition in reversed(edition_names())]
    schema = _as_typed(plan_model(*rulesets).model_json_schema())
    heading = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "hfplan plan"}
    return json.dumps(heading | schema, indent=1) + "\n"


def _as_typed(node: Any) -> Any:
    """Allow the short forms: one value for a list of one, and its cards for a stack."""
    if isinstance(node, list):
        return [_as_typed(item) for item in node]
    if not isinstance(node, dict):
        return node
    node = {
        key: _as_typed(value)
        for key, value in node.items()
        if isinstance(value, dict) or key not in ("title", "default")
    }
    if node.get("type") != "array":
        return node
    described = {"description": node.pop("description")} if "description" in node else {}
    cards = [{"type": ["string", "array"], "items": {"type": "string"}}]
    short = cards if node.pop("or_cards", False) else []
    return described | {"anyOf": [node, node["items"], *short]}


if __name__ == "__main__":
    write_text(str(_SHIPPED), build_schema())
