"""Marks for labels.json: a page's filters, links, sentences and the shapes of its grids."""

import re
from collections import Counter

from benchmarks.accuracy.marks import letters, paired

_PLAIN_WORD = re.compile("[A-Za-z]{2,}[,.]?")


def mark_page(marks, page, label, report, tokens, printed):
    """`printed` is the page's letters in the order in which its PDF prints them."""
    verdicts = {"single_table": len(label["tables"]) == 1, "three_sentences": label["body_sentences"] >= 3}
    verdicts |= {"one_column": label["columns"] == 1} if label["columns"] else {}
    results = [marks.mark(f"{name}_right", report["filters"][name] == right, page) for name, right in verdicts.items()]
    pairs, extra = paired(label["tables"], report["tables"])
    for table, found in pairs:
        where = f"{page} {table['label']}"
        marks.mark("tables_found", bool(found), where)
        results.append(_mark_caption(marks, where, table, found, report, tokens, printed))
        if table["grid_clear"]:
            rows = found["rows"] if found else [[]]
            filled = all(map(any, [*rows, *zip(*rows, strict=True)]))
            same = _same_letters("".join(map("".join, rows)), _text_in(tokens, table["box"]))
            marks.mark(
                "grids_right", filled and same and (len(rows), len(rows[0])) == (table["rows"], table["cols"]), where
            )
    right = marks.mark("pages_right", marks.mark("no_extra_table", not extra, page) and all(results))
    if marks.mark("pages_without_doubt", not report["doubts"]):
        marks.mark("right_when_no_doubt", right, page)
    _mark_body(marks, page, label, report, tokens, printed)


def _mark_caption(marks, where, table, found, report, tokens, printed):
    caption = found and found["caption"]
    wanted = table["caption_box"] and _text_in(tokens, table["caption_box"])
    right = bool(found) and not caption and not table["caption_box"]
    if caption and table["caption_box"]:
        text = (caption["label"] or "") + "".join(caption["sentences"])
        right = letters(caption["label"] or "") == letters(table["label"] or "") and _same_letters(text, wanted)
        right = right and _share_in(printed, text, 5) >= 0.6
        if right:
            marks.mark("caption_sentences_right", len(caption["sentences"]) == table["caption_sentences"], where)
    if wanted and len(letters(wanted)) >= 40:
        marks.mark("captions_out_of_body", _share_in(letters("".join(report["sentences"])), wanted, 40) < 0.5, where)
    return marks.mark("captions_right", right, where)


def _mark_body(marks, page, label, report, tokens, printed):
    sentences = [words for words in map(str.split, report["sentences"]) if len(words) >= 8]
    for words in sentences:
        triples = (
            three for three in zip(words, words[1:], words[2:], strict=False) if all(map(_PLAIN_WORD.fullmatch, three))
        )
        in_order = all(letters("".join(three)) in printed for three in triples)
        marks.mark("sentences_in_order", in_order, f"{page} {' '.join(words[:12])}")
    if label["body_sentences"] > 6:
        floats = [table[part] for table in label["tables"] for part in ("box", "caption_box") if table[part]]
        prose = (t for t in tokens if t.label in ("paragraph", "list") and t.font != "default")
        wanted = Counter(letters("".join(t.text for t in prose if not any(_is_in(t, box) for box in floats))))
        kept = Counter(letters("".join(map("".join, sentences))))
        marks.mark("body_text_kept", (wanted & kept).total(), out_of=wanted.total())


def _is_in(token, box):
    centre = (token.x0 + token.x1) / 2, (token.y0 + token.y1) / 2
    return all(box[axis] - 2 <= centre[axis] <= box[axis + 2] + 2 for axis in (0, 1))


def _text_in(tokens, box):
    return "".join(token.text for token in tokens if _is_in(token, box))


def _same_letters(*texts):
    one, other = (Counter(letters(text)) for text in texts)
    return (one - other).total() + (other - one).total() <= 0.05 * (one + other).total()


def _share_in(whole, text, length):
    text = letters(text)
    starts = range(len(text) - length + 1)
    return sum(text[start : start + length] in whole for start in starts) / max(len(starts), 1)
