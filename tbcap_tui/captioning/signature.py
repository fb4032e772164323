"""The settings behind a caption or a score."""

import re
from dataclasses import dataclass
from typing import Any

from pydantic_core import core_schema

_NEXT_SETTING = re.compile(r"\|(?=[\w-]+:)")


@dataclass(frozen=True)
class Signature:
    """Named values in order. It is shown, stored and exported as `name:value|name:value`."""

    settings: tuple[tuple[str, str | None], ...] = ()

    @staticmethod
    def of(**settings: object) -> "Signature":
        spelled = {name: ("no", "yes")[v] if isinstance(v, bool) else str(v) for name, v in settings.items()}
        return Signature(tuple(spelled.items()))

    @staticmethod
    def parse(text: str) -> "Signature":
        pieces = (piece.partition(":") for piece in _NEXT_SETTING.split(text) if text)
        return Signature(tuple((name, value if colon else None) for name, colon, value in pieces))

    def __str__(self) -> str:
        return "|".join(name if value is None else f"{name}:{value}" for name, value in self.settings)

    def __or__(self, other: "Signature") -> "Signature":
        return Signature(tuple(dict(self.settings + other.settings).items()))

    def get(self, name: str) -> str | None:
        return dict(self.settings).get(name)

    def holds(self, other: "Signature") -> bool:
        return set(other.settings) <= set(self.settings)

    def without(self, *names: str) -> "Signature":
        return Signature(tuple(setting for setting in self.settings if setting[0] not in names))

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        text = core_schema.no_info_after_validator_function(cls.parse, core_schema.str_schema())
        either = core_schema.union_schema([core_schema.is_instance_schema(cls), text])
        return core_schema.json_or_python_schema(text, either, serialization=core_schema.to_string_ser_schema())
