"""The column types of a published dataset. Declared, since `datasets` cannot infer them from nulls and empty lists."""

from typing import Any

from tbcap_tui.curation.exporting import ExportOptions
from tbcap_tui.curation.records import Record
from tbcap_tui.layout.filters import FILTER_NAMES

# A list holds the type of its items, and a dict the types of its fields.
_TEXTS = ["string"]
_GENERATED = {
    **dict.fromkeys(("recipe", "model", "task", "signature"), "string"),
    "retrieved": _TEXTS,
    **dict.fromkeys(("input", "text", "kept"), "string"),
    "scores": dict.fromkeys(("bleu", "rouge1", "rouge2", "rougeL", "meteor"), "float64"),
    "unsupported_numbers": _TEXTS,
}
_RECORD: dict[str, Any] = {
    **dict.fromkeys(("id", "page", "paper", "label"), "string"),
    "caption": _TEXTS,
    "rows": [_TEXTS],
    "header_rows": "int64",
    "spans": [["int64"]],
    "notes": _TEXTS,
    "box": ["int64"],
    "caption_box": ["int64"],
    "continues": "string",
    "sentences": _TEXTS,
    "mentions": _TEXTS,
    "filters": dict.fromkeys(FILTER_NAMES, "bool"),
    "overruled": _TEXTS,
    "decided_by": "string",
    "edited": "bool",
    "generated": [_GENERATED],
}


def card_features(options: ExportOptions) -> list[dict[str, Any]]:
    """In the form that a dataset card's header takes."""
    return _fields(_columns(options))


def declared_fields(record: dict[str, Any], options: ExportOptions) -> dict[str, Any]:
    """The record with exactly the declared fields. An imported one may have come with others, or with fewer."""
    complete = Record.model_validate(record, strict=False).model_dump(mode="json")
    return dict(_shaped(complete, _columns(options)))


def _columns(options: ExportOptions) -> dict[str, Any]:
    return {**_RECORD, "input": "string", "target": "string"} if options.training else _RECORD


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
