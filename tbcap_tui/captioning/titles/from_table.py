"""Phrases for a title, from a table's heads and names."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from tbcap_tui.captioning.facts.statement import listed
from tbcap_tui.captioning.facts.values import direction_in
from tbcap_tui.captioning.inputs.bm25 import terms
from tbcap_tui.captioning.inputs.grammar import parsed
from tbcap_tui.captioning.inputs.names import Names, bare, has_unit
from tbcap_tui.captioning.inputs.paper_index import PaperIndex
from tbcap_tui.captioning.titles.phrase import Phrase, in_running_case

_MOST_LISTED, _MOST_GROUPS, _LONGEST_NAME = 7, 4, 6
_STATISTIC = re.compile(
    r"(?i)(?:(?:mean|average|avg|median|s\.?[de]\.?m?|std|min|max|minimum|maximum|range|total|all|overall|n|no|number"
    r"|d\.?f|[ptfz]|values?|sig|significance|lsd|cv|ci|95|anova|ref|references?|sources?|units?|s|sr|id|name|notes?"
    r"|results?|description|type)\b[\W_]*)*"
)
_YEAR = re.compile(r"(?:19|20)\d\d(?:[–/-]\d{2,4})?")
_MEASURES = re.compile(
    r"(?i)(?:\w+ )?(?:parameter|trait|variable|characteristic|propert|metric|measure|item|ind[ei])\w*"
)
_METHODS = re.compile(r"(?i)(?:\w+ )?(?:method|model|algorithm|approach|architecture|classifier|technique)(?:e?s)?")
_SENTENCES_SEARCHED = 30
_BEFORE_A_NAME = re.compile(r"\b(on|in|for|under|at) (?:the |both )?(?:\S+(?:,|,? and) )*$")
_NAME = re.compile(r"(?!(?i:the|among|within|with|w/o?|no\.?) )(?=.*[^\W\d_]{2})[^,;:=()✓✗\ufffd]+(?<![-/])")
_OURS = re.compile(r"(?i)\b(?:ours|proposed|baseline)\b")
_MEASURED = frozenset(["measures in heads", "measures in rows", "kind"])
_DATA = re.compile(r"(?i)data ?sets?|tasks?|environments?|benchmarks?")
_PREPOSITIONS = {
    "under": re.compile(r"treatment|condition|regime|scenario|setting"),
    "at": re.compile(r"stage|time|temperature|level|site|location|concentration|dose|depth|rate"),
    "in": re.compile(r"year|season|group|region|countr|tissue|population"),
    "on": _DATA,
}
# What the heads alone show a table to be.
_KINDS = {
    "analysis of variance": r"(?i)sum of squares|mean squares?|sources? of varia|(?-i:\bSS\b.*\bMS\b)",
    "primer sequences": r"(?i)\bprimers?\b|\bforward\b.*\breverse\b",
    "hyperparameters": r"(?i)hyper-?param",
}


def of_table(names: Names, said: str, index: PaperIndex) -> tuple[list[Phrase], list[Phrase]]:
    """Its openings, and its conditions. `said` is what its mentions and notes say."""
    openings, conditions = [*_kinds(names, said)], list[Phrase]()
    stubs = [(bare(head) or "method" * any(map(_OURS.search, own)), own) for head, own in names.stubs]
    for axis, head, cells in [*(("heads", "", own) for own in names.levels), *(("rows", *own) for own in stubs)]:
        members = [*dict.fromkeys(name for name in map(bare, cells) if not _STATISTIC.fullmatch(name))]
        head, text = in_running_case(head, index), spelt_list(members, index)
        measured = sum(bool(has_unit(cell) or direction_in(cell)) for cell in cells) / max(len(members), 1)
        is_measure = measured >= 0.4 or bool(_MEASURES.fullmatch(head))
        if text and all(map(_YEAR.fullmatch, members)):
            conditions.append(Phrase(f"in {text}", "years", {}))
        elif text and (is_measure or (axis == "heads" and _are_common_nouns(members, index))):
            openings.append(Phrase(text, f"measures in {axis}", {"has_units": float(is_measure)}))
            conditions.append(Phrase(f"for {text}", "of measures", {}, follows=frozenset(["kind"])))
            conditions.append(Phrase(f"in terms of {text}", "of measures", {}, follows=frozenset(["comparison"])))
        elif text and 1 < len(members) <= _MOST_GROUPS and (word := _preposition_before(members, index)):
            conditions.append(Phrase(f"{word} {text}", f"groups in {axis}", {}))
        if len(members) > 1 and (plural := _plural(head)) and not _MEASURES.fullmatch(head):
            openings += [Phrase(f"comparison of different {plural}", "comparison", {})] * bool(_METHODS.fullmatch(head))
            openings += [Phrase(plural, "stub", {})] * names.is_of_words
            if not names.is_of_words:
                word = next((word for word, nouns in _PREPOSITIONS.items() if nouns.search(plural)), "for")
                conditions.append(Phrase(f"{word} different {plural}", "of stub", {}))
                conditions += [Phrase(f"of different {plural}", "of stub", {}, follows=_MEASURED)] * (word == "for")
    return openings, conditions


def _kinds(names: Names, said: str) -> Iterator[Phrase]:
    heads = [cell for level in names.levels for cell in level]
    text = " ".join([*(head for head, _ in names.stubs), *heads])
    rows = {bare(name) for _, own in names.stubs for name in own}
    yield from (Phrase(kind, "kind", {}) for kind, pattern in _KINDS.items() if re.search(pattern, text))
    if len(rows & set(map(bare, heads))) > max(2, 0.7 * len(heads)) and re.search("(?i)correlat", said):
        yield Phrase("correlation coefficients", "kind", {})
    if not rows.isdisjoint({"Age", "Mean age"}) and not rows.isdisjoint({"Sex", "Gender", "Male", "Female"}):
        yield from [Phrase("characteristics of the participants", "kind", {})] * (not re.search(r"\b[OHR]R\b", text))


def spelt_list(members: Sequence[str], index: PaperIndex) -> str:
    members = [*dict.fromkeys(in_running_case(name, index) for name in members)] if len(members) < 20 else []
    are_names = all(0 < len(name.split()) <= _LONGEST_NAME and _is_a_name(name) for name in members)
    return listed(members) if are_names and 0 < len(members) <= _MOST_LISTED else ""


def _is_a_name(name: str) -> bool:
    return bool(_YEAR.fullmatch(name) or _NAME.fullmatch(name))


def _are_common_nouns(members: Sequence[str], index: PaperIndex) -> bool:
    """As "grain yield" is, and the name of a group or of a method is not."""
    own = [in_running_case(name, index) for name in members]
    return sum(name.split()[-1].islower() and " " in name for name in own) > len(own) / 2


def _preposition_before(members: Sequence[str], index: PaperIndex) -> str | None:
    """The one that the paper puts before most of them, as "on" before data sets. Adjectives have none."""
    votes = Counter[str]()
    for name in members:
        own = terms(name)
        if not own or parsed(in_running_case(name, index)).classes[-1:] not in "NS#":
            return None
        text = " ".join(index.holding(own[-1])[:_SENTENCES_SEARCHED]).lower()
        found = (_BEFORE_A_NAME.search(before[-40:]) for before in text.split(name.lower())[:-1])
        votes.update({each[1] for each in found if each})
    word, count = max(votes.items(), key=lambda vote: (vote[1], vote[0] == "on", vote[0]), default=("", 0))
    return word if 3 * count >= 2 * len(members) else None


def _plural(head: str) -> str:
    head = re.sub(r"^(?:name|type)s? of (?:the )?| (?:names?|no\.?|ID|code|number)$", "", head)
    if not re.fullmatch(r"(?:[\w-]+ ){0,2}[a-z]{3,}", head) or _STATISTIC.fullmatch(head):
        return ""
    if not re.fullmatch("[JN]*[NS]", parsed(head).classes):
        return ""
    if head.endswith("s") and not head.endswith("ss"):
        return re.sub("(?<=loc)us$", "i", head)
    return re.sub(r"(?<![aeo])y$", "ie", head) + ("es" if head.endswith(("ss", "ch", "sh", "x")) else "s")
