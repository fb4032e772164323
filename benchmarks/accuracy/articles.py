"""Marks for articles.json, which has tables as their publishers keyed them in: whole, and without pages or boxes."""

import re
from collections import Counter, defaultdict

from benchmarks.accuracy.marks import comparable, letters

_KEYED_ALIKE = {"≤": "⩽≦", "≥": "⩾≧", "°": "◦º∘", "·": "∙", "×": "⨯", "-": "‒―\u2011", "": "\xad\u200b\u2060\ufeff"}
_KEYED = {ord(sign): usual for usual, signs in _KEYED_ALIKE.items() for sign in signs}


def mark_articles(marks, articles, reports):
    pages = defaultdict(list)
    for name, report in sorted(reports.items(), key=lambda pair: int(pair[0].rpartition("_")[2])):
        pages[name.rpartition("_")[0]].append(report)
    for name, article in articles.items():
        parts = _parts_by_number(pages[name])
        doubts = (doubt for page in pages[name] for doubt in page["doubt_details"])
        asked = {_number(doubt["label"]) for doubt in doubts if doubt["kind"] == "missing_table"}
        for table in article["tables"]:
            own = parts[number := _number(table["label"])]
            where = None if article["sealed"] else f"{own[0][1]['page'] if own else name} {table['label']}"
            marks.mark("found_or_asked_for", marks.mark("tables_found", bool(own), where) or number in asked)
            _mark_table(marks, table, own, where)


def _parts_by_number(pages):
    parts, number = defaultdict(list), None
    for page in pages:
        for table in page["tables"]:
            label = table["caption"] and table["caption"]["label"]
            number = _number(label) if label else number if table["continued"] else None
            parts[number].append((table, page))
    return parts


def _mark_table(marks, table, parts, where):
    is_right = True
    if table["caption_clear"]:
        read = " ".join(parts[0][0]["caption"]["sentences"]) if parts else None
        is_right = read is not None and _keyed(read).rstrip(".") == _keyed(table["caption"]).rstrip(".")
        marks.mark("captions_exact", is_right, where and f"{where} is {table['caption']!r}, read as {read!r}")
    if table["caption_clear"] and parts:
        notes = [Counter(letters(text)) for text in (table["notes"], "".join(n for t, _ in parts for n in t["notes"]))]
        marks.mark("notes_right", (notes[0] & notes[1]).total() >= 0.9 * max(map(Counter.total, notes)), where)
    if table["clear"]:
        is_exact = marks.mark("tables_exact", bool(parts) and _is_exact(table, [part for part, _ in parts]), where)
        marks.doubted |= {doubt["kind"] for _, page in parts for doubt in page["doubt_details"]}
        if marks.mark("tables_without_doubt", bool(parts) and not any(page["doubts"] for _, page in parts)):
            marks.mark("exact_when_no_doubt", is_exact and is_right, where)


def _is_exact(table, parts):
    """The rows under the publisher's header are the last that were read, and the rest has the header's characters."""
    read = list(parts[0]["rows"])
    for part in parts[1:]:
        read += part["rows"][part["header_rows"] * (part["rows"][:1] == read[:1]) :]
    read, header = [row for row in read if any(row)], table["header_rows"]
    body = [row for row in table["rows"][header:] if _keyed("".join(row))]
    cut = len(read) - len(body)
    heads = [sorted(_keyed("".join(map("".join, rows)))) for rows in (table["rows"][:header], read[:cut])]
    return cut >= 0 and _columns(body) == _columns(read[cut:]) and heads[0] == heads[1]


def _columns(rows):
    columns = ([_keyed("".join(row[x : x + 1])) for row in rows] for x in range(max(map(len, rows), default=0)))
    return [*filter(any, columns)]


def _keyed(text):
    return comparable(re.sub(r"[_^]?\{|\}", "", text).translate(_KEYED)).replace(" ", "")


def _number(label):
    return letters(label or "").removeprefix("table").removeprefix("tab")
