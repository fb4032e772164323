"""People's names in a byline's text."""

import re

MOST_WORDS = 6  # without particles
_PARTICLES = frozenset(
    "a al bin bint binti d da dal das de degli dei del della den der des di do dos du e el i la las le los ten ter van "  # noqa: SIM905
    "vom von y zu zur".split()
)
_DEGREE = (
    r"(?:Ph\.? ?D|M\.?D|M\.?Sc?|B\.?Sc?|M\.?P\.?H|M\.?A|B\.?A|M\.?B|MM|MBBS|MBChB|MBA|R\.?N|R\.?D|D\.?O|DDS|DMD|DVM"
    r"|DPhil|DrPH|Pharm\.?D|Sc\.?D|D\.?Sc|Ed\.?D|[BM]DS|[BM]SN|[BM]Eng|MEd|MHS|[FM][RA]C[A-Z]{1,3}\w*|PT|Prof|Dr)\.?"
)
_NO_NAME = re.compile(
    rf"{_DEGREE}(?: {_DEGREE})*|(?:(?:Life|Senior|Graduate|Student) )*(?:Member|Fellow)|IEEE|ID|iD|et al\.?"
)
_SUFFIX = re.compile(r"Jr\.?|Sr\.?|II|III|IV")
_SEPARATOR = re.compile(r"[,;&·•∙⋅|*∗†‡§¶#✉⋆\d]| \.(?= |$)|(?:^| )(?:and|AND)(?= |$)")
_WORD = re.compile(r"(?:(?:d|l|al|el)['’-])?[^\W\d_](?:[^\W\d_]|['’.‐‑-])*")
# Words of addresses, headings and titles, which begin with capitals too.
_COMMON = re.compile(
    r"\b(?:univ\w+|institu\w+|d[eé]part\w+|dept|school|college|facult\w+|labs?|laborat\w+|cent(?:er|re|ro)|hospital|academy"
    r"|division|research|sciences?|technology|engineering|medical|national|inc|ltd|gmbh|corp\w*|company|group|team"
    r"|consortium|collaboration|society|observatory|street|road|avenue|usa|uk|united|abstract|introduction|keywords"
    r"|received|accepted|published|article|editors?|authors?|anonymous|correspond\w+|journal|access|study|review|report"
    r"|analysis|learning|material|supplementary|the|of|for|with|in|on|by)\b",
    re.I,
)
_MONTH = re.compile(r"(?:January|February|March|April|May|June|July|August|September|October|November|December) ?,")
_GROUP = re.compile(r"(?:(?:on behalf of|for) )?the .*|on behalf of .*", re.I)


def names_in(byline: str, *, sure: bool = False) -> tuple[str, ...]:
    """None at all if any part is something else. To be `sure`, there must be several, or an initial."""
    names: list[str] = []
    for part in _SEPARATOR.split(re.sub(r"^[Bb]y |\S*@\S*|\([^()]*\)", ",", byline)):
        part = " ".join(part.split()).lstrip(". ")
        if _SUFFIX.fullmatch(part) and names:
            names[-1] += f" {part}"
        elif names and _GROUP.fullmatch(part):
            break
        elif sum(map(str.isalpha, part)) > 1 and not _NO_NAME.fullmatch(part):
            if not (name := _name(part)):
                return ()
            names.append(name)
    if sure and len(names) < 2 and "." not in "".join(names):
        return ()
    if names and all(re.fullmatch(r".*[a-z]\w* (?:[A-Z]\.? ?){1,3}", name) and not _has_suffix(name) for name in names):
        names = [re.sub(r"(.*?) ((?:[A-Z]\.? ?){1,3})$", r"\2 \1", name) for name in names]
    return tuple(dict.fromkeys(names))


def is_unfinished(part: str) -> bool:
    """Whether these words can only be the beginning, or the end, of a name."""
    words = part.split()
    return len(words) == 1 or (bool(words) and (words[-1] in _PARTICLES or words[-1][-1] in ".-\ufffe"))


def is_no_name(words: str) -> bool:
    """Whether they are surely an address, a date or the like."""
    return bool(_COMMON.search(words) or _MONTH.search(words))


def _has_suffix(name: str) -> bool:
    return bool(_SUFFIX.fullmatch(name.split()[-1]))


def _name(part: str) -> str | None:
    words = re.sub(r"(?<=[A-Z]\.)(?=[A-Z][a-z])", " ", re.sub(r"^(?:(?:Dr|Prof)\.? )+", "", part)).split()
    if len(words) == 1 and not part.startswith(("Mc", "Mac")):  # kerning can close the space before a T or a W
        words = re.sub("(?<=[a-z]{3})(?=[TVWYA][a-z])", " ", part).split()
    while len(words) > 2 and _NO_NAME.fullmatch(words[-1]) and not (part.isupper() and words[-1] in ("MA", "DO", "BA")):
        words.pop()
    if (
        len(words) < 2
        or sum(word not in _PARTICLES for word in words) > MOST_WORDS
        or _COMMON.search(part)
        or words[-1] in _PARTICLES
    ):
        return None
    if not all(_WORD.fullmatch(word) and (word in _PARTICLES or not word.islower()) for word in words):
        return None
    is_capitals = part.isupper()
    words = [
        word.title() if word.isupper() and "." not in word and (is_capitals or len(word) > 3) else word
        for word in words
    ]
    return re.sub(r"(?<=[a-z]{3})\.$", "", " ".join(words)).replace("‑", "-").replace("‐", "-")
