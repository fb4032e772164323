"""Which of its own tables a paper's text cites."""

import re
from collections import defaultdict
from collections.abc import Sequence

from tbcap_tui.paper.labels import Place, citations_in

BEFORE, AFTER = 60, 70  # characters around a citation, that can show whose table it is

_ELSEWHERE = r"(?i:suppl?|appendi|additional file|online|extended data|web|supporting|annex|electronic)"
_AUTHOR = r"(?:[A-Z][\w-]+(?:,? et al\.?| (?:and|&) [A-Z][\w-]+)?,? \(?(?:19|20)\d\d[a-z]?\)?|et al\.?)"
_REFERENCE = r"\[\d[\d, –-]*\]"
# "Supplementary Table 2", "Additional file 1: Table 2", "Table 2 in the appendix".
_SUPPLEMENT_BEFORE = re.compile(
    rf"(?:{_ELSEWHERE}[\w.]*(?: (?i:materials?|information|data|resource|file))?|\bE?S[IM])(?: \w{{1,2}})?[ ,:(]*$"
)
_SUPPLEMENT_AFTER = re.compile(
    rf"[ ,]*(?:\(|(?i:(?:is |are )?(?:\w+ )?(?:in|of|from)) )(?:the |our )?(?:{_ELSEWHERE}|E?S[IM]\b)"
)
# "their Table 2", "[12, Table 2]", "(Lee 2010, Table 2)", "Table 2 of Lee et al.", "Table 2 in [12]".
_OTHERS_BEFORE = re.compile(
    rf"(?:\b(?:[Tt]heir|[Hh]is|[Hh]er|[Ii]ts|ibid\.?,?)|\[\w+,|{_AUTHOR}(?:[,:]|[’']s)|{_REFERENCE}[’']s) ?$"
)
_OTHERS_AFTER = re.compile(
    rf" ?(?:therein|(?:of|in|from) (?:\[|\(?{_AUTHOR}|[A-Z][\w-]+ (?:et al|and [A-Z]|\[|\(\d)|(?i:refs?\b|reference)"
    r"|(?:their|that|the \w+|our \w+) (?:paper|study|work|report|article)))"
)
_LINE_BREAK = re.compile(r"[\ufffe\x02]\s*|(\s+)")


def tables_cited(pages: Sequence[str]) -> dict[Place, list[int]]:
    """The pages that cite each table, but for the tables of a supplement or of another paper."""
    cited: dict[Place, list[int]] = defaultdict(list)
    in_supplement: set[Place] = set()
    for number, printed in enumerate(pages):
        for start, end, places in citations_in(printed):
            before, after = _one_line(printed[max(start - BEFORE, 0) : start]), _one_line(printed[end : end + AFTER])
            if _SUPPLEMENT_AFTER.match(after):
                in_supplement.update(places)  # its numbers go on from the paper's, so other mentions are of it too
            elif not (_SUPPLEMENT_BEFORE.search(before) or _OTHERS_BEFORE.search(before) or _OTHERS_AFTER.match(after)):
                for place in places:
                    cited[place].append(number)
    return {place: numbers for place, numbers in cited.items() if place not in in_supplement}


def _one_line(text: str) -> str:
    return _LINE_BREAK.sub(lambda found: " " * bool(found[1]), text)
