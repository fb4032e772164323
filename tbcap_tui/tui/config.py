"""The user's config file: keys and theme."""

import os
import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs
from textual.binding import Binding
from textual.keys import KEY_NAME_REPLACEMENTS, Keys, key_to_character
from textual.theme import BUILTIN_THEMES

from tbcap_tui.errors import TbcapError
from tbcap_tui.tui import keys

_MODIFIERS = {"ctrl", "shift", "alt", "meta", "super"}
_ALIASES = {"esc": "escape", "return": "enter", "del": "delete", "pgup": "pageup", "pgdn": "pagedown"}
_UNSENT = re.compile(r"(.*\+)?shift\+.|ctrl\+[him\[0-9A-Z]|ctrl\+[^\w\\\]@^]|(ctrl|shift)\+(enter|escape)|ctrl\+tab")
_NAMED_KEYS = {*(key.value for key in Keys), *KEY_NAME_REPLACEMENTS.values()}


@dataclass(frozen=True)
class Config:
    keymap: dict[str, str] = field(default_factory=dict)
    theme: str | None = None


def config_path() -> Path:
    return Path(os.environ.get("TBCAP_CONFIG") or platformdirs.user_config_path("tbcap") / "config.toml")


def load_config() -> Config:
    path = config_path()
    try:
        text = path.read_text("utf-8-sig")
        stated = tomllib.loads(text)
    except FileNotFoundError:
        return Config()
    except (OSError, ValueError) as error:
        raise TbcapError(f"{path}: {error}") from None

    def fault(name: str, cause: str) -> TbcapError:
        word = name.rpartition(".")[2]
        line = next((n for n, line in enumerate(text.split("\n"), 1) if word in line.partition("=")[0]), 1)
        return TbcapError(f"{path}:{line}: {cause}")

    for name, value in stated.items():
        if (name, type(value)) not in (("keys", dict), ("theme", str)):
            raise fault(name, f'unknown setting {name!r}. The file takes theme = "..." and a table [keys].')
    if stated.get("theme") not in (None, *BUILTIN_THEMES):
        raise fault("theme", f"no such theme. Choose from {', '.join(BUILTIN_THEMES)}.")
    keymap = {}
    for name, value in _flattened(stated.get("keys", {})).items():
        if name not in keys.BY_NAME:
            raise fault(name, f"no action is called {name!r}. In the app, ? lists the names.")
        parts = [_ALIASES.get(part.strip(), part.strip()) for part in str(value).split(",")]
        if unsent := next(filter(_UNSENT.fullmatch, parts), None):
            raise fault(name, f'a terminal cannot send {unsent!r}. Write a capital as "A", and ctrl+i as "tab".')
        if not isinstance(value, str) or not all(map(_is_key, parts)):
            raise fault(name, f'{value!r} is not a key. Write keys as "x", "ctrl+x" or "x,f2".')
        keymap[name] = ",".join(_key_name(part) for part in parts)
    while (clash := _clash(keymap)) and (newer := keys.YIELDING.intersection(clash[:2]) - keymap.keys()):
        keymap[newer.pop()] = ""
    if clash:
        one, other, key = clash
        raise fault(one if one in keymap else other, f"{one} and {other} both have the key {key}. Rebind one of them.")
    return Config(keymap, stated.get("theme"))


def _flattened(table: dict[str, object], prefix: str = "") -> dict[str, object]:
    flat: dict[str, object] = {}
    for name, value in table.items():
        flat.update(_flattened(value, f"{prefix}{name}.") if isinstance(value, dict) else {prefix + name: value})
    return flat


def _is_key(key: str) -> bool:
    *modifiers, name = key.split("+") if len(key) > 1 else [key]
    return bool(name) and set(modifiers) <= _MODIFIERS and (name in _NAMED_KEYS or key_to_character(name) is not None)


def _key_name(key: str) -> str:
    """Textual's own name for a key, such as `slash` for `/`."""
    return next(iter(Binding.make_bindings([(key, "")]))).key


def _clash(keymap: dict[str, str]) -> tuple[str, str, str] | None:
    for bindings in keys.SCREENS.values():
        owners: dict[str, str] = {}
        for binding in bindings:
            name = str(binding.id)
            for key in keymap.get(name, binding.key).split(","):
                if key and owners.setdefault(key, name) != name:
                    return owners[key], name, key
    return None
