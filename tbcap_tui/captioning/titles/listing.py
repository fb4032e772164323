"""A table's heads and names as words of a sentence."""

import re
from collections import Counter
from collections.abc import Sequence

from tbcap_tui.captioning.facts.wording import NUMBER_WORDS, listed
from tbcap_tui.captioning.inputs.bm25 import terms
from tbcap_tui.captioning.inputs.grammar import parsed
from tbcap_tui.captioning.inputs.names import bare
from tbcap_tui.captioning.inputs.paper_index import PaperIndex
from tbcap_tui.captioning.titles.phrase import in_running_case

YEAR = re.compile(r"(?:19|20)\d\d(?:[–/-]\d{2,4})?")
_MOST_LISTED, _BEFORE_OTHERS, _LONGEST_NAME = 7, 4, 6
_SENTENCES_SEARCHED = 30
_STATISTIC = re.compile(
    r"(?i)(?:(?:mean|average|avg|median|s\.?[de]\.?m?|std|min|max|minimum|maximum|range|total|all|overall|n|no|number"
    r"|d\.?f|[ptfz]|values?|sig|significance|lsd|cv|ci|95|anova|ref|references?|sources?|units?|s|sr|id|name|notes?"
    r"|results?|type|others?|yes|sum)\b[\W_]*)*"
)
_NAME = re.compile(r"(?!(?i:the|among|within|with|w/o?|no\.|of|in|per) )(?=.*[^\W\d_])[^,;:=()✓✗\ufffd]{2,}(?<![-/])")
_BEFORE_A_NAME = re.compile(r"\b(on|in|for|under|at|of) (?:the |both )?(?:\S+(?:,|,? and) )*$")


def members_of(cells: Sequence[str], index: PaperIndex) -> list[str]:
    """Each name once, without the statistics that any table has."""
    names = (re.sub(r"^(?:No\.? of|#) ?", "number of ", name) for name in (_name_in(cell, index) for cell in cells))
    return [*{name.lower(): in_running_case(name, index) for name in names if not _STATISTIC.fullmatch(name)}.values()]


def _name_in(cell: str, index: PaperIndex) -> str:
    """A star that the text writes too is part of the name."""
    return cell if cell.endswith(("*", "∗")) and index.spellings[cell] else bare(cell)


def spelt_list(members: Sequence[str], others: str = "") -> str:
    """Empty unless they read as names. A long list ends in its `others`, if they have a name."""
    names = [name for name in members if len(name.split()) <= _LONGEST_NAME and _NAME.fullmatch(name)]
    if 0 < len(members) <= _MOST_LISTED and (names == members or all(map(YEAR.fullmatch, members))):
        return listed(members)
    return listed([*names[:_BEFORE_OTHERS], f"other {others}"]) if others and 2 * len(names) > len(members) else ""


def preposition_before(members: Sequence[str], index: PaperIndex) -> str | None:
    """The one that the paper puts before most of them, as "on" before data sets. Adjectives have none."""
    if all(re.fullmatch(r"[\d.]+ ?(?:days?|weeks?|months?|h|min|°C)", name) for name in members):
        return "at"
    votes = Counter[str]()
    for name in members:
        own = terms(name)
        if not own or parsed(name).classes[-1:] not in "NS#" or not (holding := index.holding(own[-1])):
            return None
        text = " ".join(holding[:_SENTENCES_SEARCHED]).lower()
        found = (_BEFORE_A_NAME.search(before[-40:]) for before in text.split(name.lower())[:-1][:8])
        votes.update({each[1] for each in found if each})
    word, count = max(votes.items(), key=lambda vote: (vote[1], vote[0] == "on", vote[0]), default=("", 0))
    return word if 3 * count >= 2 * len(members) else "for"


def plural_of(head: str) -> str:
    """Empty unless the head names a kind of thing."""
    head = re.sub(r"^(?:name|type)s? of (?:the )?| (?:names?|no\.?|ID|code|number)$", "", head)
    if not re.fullmatch(r"(?:[\w-]+ ){0,2}(?:[a-z]{3,}|QTLs?|SNPs?)", head) or _STATISTIC.fullmatch(head):
        return ""
    if not re.fullmatch("[JN]*[NS]", parsed(head).classes):
        return ""
    head = re.sub("genus$", "genera", re.sub("medium$", "media", head))
    if head.endswith(("s", "data", "media", "ware", "criteria", "loci", "genera")) and not head.endswith("ss"):
        return re.sub("(?<=loc)us$", "i", head)
    return re.sub(r"(?<![aeo])y$", "ie", head) + ("es" if head.endswith(("ss", "ch", "sh", "x")) else "s")


def kinds_named(plural: str, count: int, index: PaperIndex, paper_title: str) -> list[str]:
    """ "The different cultivars", or as the paper calls them: "the six wheat cultivars", if the table has six."""
    holding = [paper_title.lower(), *(each for term in terms(plural)[-1:] for each in index.holding(term))]
    number = "|".join([str(count), *NUMBER_WORDS[count : count + 1]])
    counted = re.compile(rf"(?<![\w.,–-])({number}) ((?:[a-z-]+ ){{0,2}}?){re.escape(plural)}\b")
    found = (each for sentence in holding[:_SENTENCES_SEARCHED] for each in counted.finditer(sentence))
    kinds = Counter(each[0] for each in found if re.fullmatch("N*", parsed(each[2]).classes) and count > 1)
    return [f"the different {plural}", *(f"the {kind}" for kind, _ in kinds.most_common(2))]
