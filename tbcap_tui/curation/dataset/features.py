"""The column types of a published dataset. Declared, since `datasets` cannot infer them from nulls and empty lists."""

from typing import Any

from tbcap_tui.curation.dataset.schema import Record, record_schema
from tbcap_tui.paper.format_1 import FIXED_TYPES

IMAGE = "image"
ON_REQUEST = {"input", "target", "messages", "parts", "crop"}
_DTYPES = {"string": "string", "integer": "int64", "number": "float64", "boolean": "bool"}


def card_features(columns: dict[str, Any]) -> list[dict[str, Any]]:
    """In the form that a dataset card's header takes."""
    return _fields(columns)


def declared_fields(record: dict[str, Any], columns: dict[str, Any]) -> dict[str, Any]:
    """The record with exactly the declared fields. An imported one may have come with others, or with fewer."""
    complete = Record.model_validate(record, context=FIXED_TYPES).model_dump(mode="json", warnings=False)
    return dict(_shaped(complete, columns))


def columns_with(*requested: str) -> dict[str, Any]:
    """Each field's kind."""
    schema = record_schema()
    kinds = _kind(schema, schema["$defs"])
    return {name: kind for name, kind in kinds.items() if name in requested or name not in ON_REQUEST}


def _kind(schema: dict[str, Any], models: dict[str, Any]) -> Any:
    """A type's name, a list that holds the kind of its items, or a dict of the kinds of its fields."""
    match schema:
        case {"$ref": name}:
            return _kind(models[name.rpartition("/")[2]], models)
        case {"anyOf": [first, *_]}:
            return _kind(first, models)
        case {"properties": fields}:
            return {name: _kind(field, models) for name, field in fields.items()}
        case {"items": item} | {"prefixItems": [item, *_]}:
            return [_kind(item, models)]
    return _DTYPES[schema["type"]]


def _shaped(value: Any, kind: Any) -> Any:
    if value is None or isinstance(kind, str):
        return value
    if isinstance(kind, list):
        return [_shaped(item, kind[0]) for item in value]
    return {name: _shaped(value.get(name), inner) for name, inner in kind.items()}


def _fields(kinds: dict[str, Any]) -> list[dict[str, Any]]:
    return [{"name": name, **_feature(kind)} for name, kind in kinds.items()]


def _feature(kind: Any) -> dict[str, Any]:
    if isinstance(kind, str):
        return {"dtype": kind}
    if isinstance(kind, dict):
        return {"struct": _fields(kind)}
    (item,) = kind
    return {"list": item if isinstance(item, str) else _fields(item) if isinstance(item, dict) else _feature(item)}
