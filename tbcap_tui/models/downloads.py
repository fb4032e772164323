"""Finds a model's folder, downloading it on first use."""

import hashlib
import io
import re
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tbcap_tui.errors import TbcapError
from tbcap_tui.models.messages import Step

_SETTINGS = (".json", ".txt", ".model", ".spm", ".jinja", ".tiktoken")


def folder_stamp(model: str | Path) -> str | None:
    """Changes when a file in the model's folder does. None where the model is not a folder."""
    try:
        files = sorted(file for file in Path(model).expanduser().iterdir() if file.is_file())
        state = [(str(file.resolve()), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    except (OSError, RuntimeError, ValueError):
        return None
    return hashlib.sha256(repr(state).encode()).hexdigest()[:12]


def has_model_libraries() -> bool:
    return all(map(find_spec, ("torch", "transformers")))


def require_model_libraries() -> None:
    if not has_model_libraries():
        raise TbcapError("Models need torch and transformers, which are not installed. Add them with `make models`.")


def fetch_model(model: str, report: Callable[[Step], None]) -> Path:
    require_model_libraries()
    folder = Path(model).expanduser()
    if folder.is_dir():
        if not (folder / "config.json").is_file():
            raise TbcapError(f"The folder {model} holds no model: it has no config.json.")
        return folder
    if folder.is_absolute() or model.startswith("."):
        raise TbcapError(f"There is no model folder {model}.")
    return _downloaded_before(model) or _download(model, report)


def _downloaded_before(model: str) -> Path | None:
    """The hub's cached copy, if it is whole. Asking the hub again would cost each start a round trip, or a time-out."""
    from huggingface_hub import try_to_load_from_cache

    config = try_to_load_from_cache(model, "config.json")
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    # Sharded weights, and tokenizers of other formats, take the long way, which checks every file.
    has_codec = any((folder / name).is_file() for name in ("tokenizer.json", "preprocessor_config.json"))
    return folder if has_codec and (folder / "model.safetensors").is_file() else None


def _download(model: str, report: Callable[[Step], None]) -> Path:
    from huggingface_hub import errors, hf_hub_download, list_repo_files, try_to_load_from_cache
    from tqdm import tqdm

    class ReportedBytes(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **options: Any) -> None:
            options.pop("name", None)
            super().__init__(*args, **{**options, "disable": False, "file": io.StringIO()})

        def display(self, *args: Any, **options: Any) -> None:
            report(Step(f"Downloading {model} (bytes)", int(self.n), int(self.total) if self.total else None))

    names = None
    try:
        names = _needed(list_repo_files(model))
        paths = [hf_hub_download(model, name, tqdm_class=ReportedBytes) for name in names if "config.json" in names]
    except Exception as error:  # The hub's client lets its HTTP library's errors through.
        config = try_to_load_from_cache(model, "config.json")
        begun = Path(config).parent if isinstance(config, str) else None
        if begun and names is None and _is_whole(begun):
            return begun
        refused = isinstance(error, errors.HfHubHTTPError) and error.response.status_code in (401, 403, 404)
        # Anyone may list a gated model's files.
        if isinstance(error, errors.GatedRepoError) or (refused and names):
            raise TbcapError(f"{model} is gated: accept its terms on Hugging Face, and set HF_TOKEN.") from error
        if refused:
            raise TbcapError(f"{model} is neither a folder nor a model on Hugging Face that you can read.") from error
        reason = str(error).strip().partition("\n")[0]
        if begun:
            raise TbcapError(
                f"{model} is only partly downloaded. Run this again with a connection: {reason}"
            ) from error
        raise TbcapError(f"Cannot download {model} from Hugging Face: {reason}") from error
    if not paths:
        raise TbcapError(f"{model} is not a transformers model: it has no config.json.")
    return Path(paths[0]).parent


def _is_whole(folder: Path) -> bool:
    """Weights come last, and each shard's name says how many there are."""
    weights = [name for name in _needed([file.name for file in folder.iterdir()]) if not name.endswith(_SETTINGS)]
    shards = re.search(r"-of-(\d+)", weights[0]) if weights else None
    return len(weights) >= (int(shards[1]) if shards else 1)


def _needed(names: list[str]) -> list[str]:
    """Settings first, so that a copy with weights is whole. Then the weights, in just one of their formats."""
    names = [name for name in names if "/" not in name]
    weights = [name for name in names if name.startswith("model") and name.endswith(".safetensors")]
    weights = weights or [name for name in names if name.startswith("pytorch_model") and name.endswith(".bin")]
    return [name for name in names if name.endswith(_SETTINGS)] + weights
