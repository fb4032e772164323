"""How a fact names rows, columns and counts."""

import re
from collections.abc import Sequence

from tbcap_tui.paper.scripts import script

NUMBER_WORDS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
METHODS = re.compile(r"\b(?i:methods?|models?|algorithms?|approach|systems?|ours|proposed|baselines?)\b")
SAYS_OURS = re.compile(r"(?i)\b(?:ours?|proposed)\b")
JUST_OURS = re.compile(r"(?i)ours?|proposed|(?:our|proposed) \w+")
_DECORATION = re.compile(r" ?(?:\[[^\]]*\]|\([^()]*\d{4}\w?\)|\(?[↑↓]\)?|[†‡]|" + script("^", "[*∗†‡]+") + ")")


def name_of(parts: tuple[str, ...]) -> str:
    """Empty unless it reads as a name."""
    name = _DECORATION.sub("", " ".join(parts)).strip(" .")
    is_name = re.fullmatch(r"(?=.*[^\W\d_]{2})\w[^✓✗×\ufffd,;]{0,40}", name) and not name.startswith(("w/", "with"))
    return name if is_name and name.count("(") == name.count(")") else ""


def listed(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
