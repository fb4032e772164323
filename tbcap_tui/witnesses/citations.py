"""Which of its own tables a paper's text cites."""

import re
from collections import defaultdict
from collections.abc import Sequence

from tbcap_tui.paper.labels import Place, citations_in

BEFORE, AFTER = 60, 70  # characters around a citation, that can show whose table it is

# These name a supplement wherever they stand.
_SUPPLEMENT = (
    r"(?:(?i:supp(?:l|lementary|lemental)?\b\.?|appendi(?:x|ces)|annex(?:es|ure)?|additional files?|extended data"
    r"|(?:online|web|supporting|electronic)[ -](?:only|suppl\w*|materials?|information|data|resources?|files?))"
    r"|Supplements?|E?S[IM])(?![a-z])"
)
# These are everyday words too, and name one only as a part of the label.
_PREFIX = r"(?i:supplement|online|web|supporting|electronic)"
_AUTHOR = r"(?:[A-Z][\w-]+(?:,? et al\.?| (?:and|&) [A-Z][\w-]+)?,? \(?(?:19|20)\d\d[a-z]?\)?|et al\.?)"
_REFERENCE = r"\[\d[\d, –-]*\]"
# "Supplementary Table 2", "Additional file 1: Table 2", "Table 2 in the appendix".
_SUPPLEMENT_BEFORE = re.compile(
    rf"\b(?:(?:{_SUPPLEMENT}|(?:in|see|to) the supplement)(?: (?i:materials?|information|data|files?))?"
    rf"(?: ?[A-Z\d][\d.]{{0,3}})?[ ,:(]*|{_PREFIX} ?)$"
)
_SUPPLEMENT_AFTER = re.compile(
    rf"[ ,]*(?:\(|(?i:(?:is |are )?(?:\w+ )?(?:in|of|from)) )(?:the |our )?"
    rf"(?:{_SUPPLEMENT}|supplement\b|(?i:online)(?: version|(?! ?\w)))"
)
# "their Table 2", "[12, Table 2]", "(Lee 2010, Table 2)", "Table 2 of Lee et al.", "Table 2 in [12]".
_OTHERS_BEFORE = re.compile(
    rf"(?:\b(?:[Tt]heir|[Hh]is|[Hh]er|[Ii]ts|ibid\.?,?)|\[\w+,|{_AUTHOR}(?:[,:]|[’']s)|{_REFERENCE}[’']s) ?$"
)
_OTHERS_AFTER = re.compile(
    rf" ?(?:therein|(?:of|in|from) (?:\[|\(?{_AUTHOR}|[A-Z][\w-]+ (?:et al|and [A-Z]|\[|\(\d)|(?i:refs?\b|reference)"
    r"|(?:(?:their|his|her|that)(?: \w+)?|(?:the|our) (?!present|current|main)\w+)"
    r" (?:paper|study|work|report|article|review|book|thesis)))"
)
# "The water table 2 m down" names none.
_UNIT = re.compile(
    r" ?(?:%|(?:[ckm]?m|ft|feet|met(?:er|re)s?|inch(?:es)?|times|h|hours?|days?|weeks?|months?|years?)\b)"
)
_LINE_BREAK = re.compile(r"[\ufffe\x02]\s*|(\s+)")


def tables_cited(pages: Sequence[str]) -> dict[Place, list[int]]:
    """The pages that cite each table, but for the tables of a supplement or of another paper."""
    cited: dict[Place, list[int]] = defaultdict(list)
    in_supplement: set[Place] = set()
    for number, printed in enumerate(pages):
        for start, end, places in citations_in(printed):
            before, after = _one_line(printed[max(start - BEFORE, 0) : start]), _one_line(printed[end : end + AFTER])
            if printed[start].islower() and _UNIT.match(after):
                continue
            if _SUPPLEMENT_AFTER.match(after):
                in_supplement.update(places)  # its numbers go on from the paper's, so other mentions are of it too
            elif not (_SUPPLEMENT_BEFORE.search(before) or _OTHERS_BEFORE.search(before) or _OTHERS_AFTER.match(after)):
                for place in places:
                    cited[place].append(number)
    return {place: numbers for place, numbers in cited.items() if place not in in_supplement}


def _one_line(text: str) -> str:
    return _LINE_BREAK.sub(lambda found: " " * bool(found[1]), text)
