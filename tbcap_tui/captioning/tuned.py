"""What `tbcap train` saves beside a model: how its input was made, and what it has seen."""

import hashlib
import json
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from tbcap_tui.errors import TbcapError
from tbcap_tui.paper.reading import Rows

TUNING_FILE = "tbcap.json"
TRAINED_ON = "This table was among the model's training data, so its score says little."


class Tuning(BaseModel):
    version: Literal[1] = 1
    base: str
    recipe: str
    settings: dict[str, Any]
    task: Literal["continue", "whole"]
    run: str  # a hash of the examples and the schedule, as only the same run can be resumed
    seen: list[str]


def table_marks(rows: Rows, caption: Sequence[str]) -> set[str]:
    """Two, so that a table is still known after an edit to its cells or to its caption."""
    return {hashlib.sha256(json.dumps(part).encode()).hexdigest()[:16] for part in (rows, caption)}


def tuning_of(model: str | Path | None) -> Tuning | None:
    try:
        file = Path(model).expanduser() / TUNING_FILE if model else None
        return _read(file, file.stat().st_mtime_ns) if file else None
    except (OSError, RuntimeError, ValueError):  # not a folder, or not one of ours
        return None


def was_trained_on(model: str | None, rows: Rows, caption: Sequence[str]) -> bool:
    tuning = tuning_of(model)
    return tuning is not None and not table_marks(rows, caption).isdisjoint(tuning.seen)


@lru_cache(maxsize=4)
def _read(file: Path, changed_at: int) -> Tuning:
    try:
        return Tuning.model_validate_json(file.read_bytes())
    except ValidationError:
        raise TbcapError(f"{file} is damaged, or was written by a later tbcap.") from None
