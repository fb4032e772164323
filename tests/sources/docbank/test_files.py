import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tbcap_tui.layout.geometry import Token
from tbcap_tui.paper.names import arxiv_link, place_of, short_name
from tbcap_tui.sources.docbank.parsing import MOST_PAGE_BYTES, NotAPage, PageError, clean_page, parse_tokens
from tbcap_tui.sources.docbank.pictures import Pictures
from tests.support import write_zip

WORDS = ['"quoted', "form\x0cfeed\x85\u2028", "\ue000", "a,b", "café"]
CLEAN = "".join(f"{word}\t{n}\t20\t30\t40\t0\t0\t0\tCMR10\tparagraph\r\n" for n, word in enumerate(WORDS))
TOKENS = [Token(word, n, 20, 30, 40, "CMR10", "paragraph") for n, word in enumerate(WORDS)]


def by_csv_writer(delimiter="\t", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, **options).writerows(line.split("\t") for line in CLEAN.split("\r\n")[:-1])
    return out.getvalue()


SAVED = {
    "clean": CLEAN,
    "lf": CLEAN.replace("\r\n", "\n"),
    "cr": CLEAN.replace("\r\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "byte-order mark": "\ufeff" + CLEAN,
    "blank lines": "\r\n" + CLEAN.replace("\r\n", "\r\n\t\t\r\n\r\n"),
    "header": "token\tx0\ty0\tx1\ty1\tR\tG\tB\tfont\tlabel\r\n" + CLEAN,
    "title": "Page 3 of my paper\r\n\r\n" + CLEAN,
    "upper-case labels": CLEAN.replace("paragraph", "PARAGRAPH"),
    "empty last column": CLEAN.replace("\r\n", "\t\r\n"),
    "numbers as floats": CLEAN.replace("\t20\t", "\t20.0\t"),
    "quoted where needed": by_csv_writer(),
    "commas": by_csv_writer(",") + ",,,,\r\n",
    "semicolons": by_csv_writer(";"),
    "exponents": CLEAN.replace("\t20\t", "\t2.0E+01\t"),
    "all quoted": by_csv_writer(quoting=csv.QUOTE_ALL),
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_a_page_gives_the_same_tokens_however_it_was_saved(text):
    assert parse_tokens(text.encode()) == TOKENS


def test_a_quoted_word_keeps_its_quotes_when_the_page_needs_cleaning():
    for word in ('"quoted"', '"quoted,"'):
        assert parse_tokens(b"\n" + CLEAN.replace('"quoted', word).encode())[0].text == word


def test_an_empty_file_is_a_page_with_no_tokens():
    assert parse_tokens(b"") == []


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (CLEAN.encode() + b"word\t1\t2\t3\t4\t5\t6\r\n", "p.txt:6: expected 10 tab-separated fields, found 7"),
        (b"word\t1\t2\t3\t4\tCMR10\n", "p.txt:1: six fields"),
        (CLEAN.replace("\t0\t20", "\tx\t20").encode(), "p.txt:1: x0 should be a whole number"),
        (CLEAN.replace("\t", " ").encode(), "p.txt:1: expected 10 tab-separated"),
        (b'word\t1\t2\t3\t4\t0\t0\t0\t"F"\t""\n', "p.txt:1: the label is missing"),
        (b"%PDF-1.5\n\xff", "this is a PDF"),
        (CLEAN.encode("utf-16"), "p.txt:1: not UTF-8"),
        ("word\t1\t2\t3\t4\t0\t0\t0\tF\tlist\n".encode("utf-16-le"), "encoding UTF-8"),
        (CLEAN.encode().replace("é".encode(), b"\xe9"), "p.txt:5: not UTF-8"),
        (b"x" * (MOST_PAGE_BYTES + 1), "limit of 16 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_page_is_named_with_its_line_and_cause(data, message):
    with pytest.raises(PageError, match=message) as raised:
        parse_tokens(data, "p.txt")
    assert not isinstance(raised.value, NotAPage)


def test_prose_is_told_apart_from_a_damaged_page():
    with pytest.raises(NotAPage):
        parse_tokens(b"These are the pages of 2024.\nEnjoy.\n")


texts = st.text(st.characters(exclude_categories=["Cs"], exclude_characters='\t\n\r\ufeff"'), min_size=1)
boxes = st.tuples(*[st.integers(0, 1000)] * 4)


@given(st.lists(st.tuples(texts, boxes)), st.sampled_from(["\n", "\r\n"]))
def test_any_tokens_survive_writing_and_parsing(words, line_end):
    page = "".join("\t".join([text, *map(str, box), "0\t0\t0\tF\ttable"]) + line_end for text, box in words)
    assert parse_tokens(page.encode()) == [Token(text, *box, "F", "table") for text, box in words]


@given(
    st.lists(
        st.tuples(st.integers(0, len(CLEAN)), st.sampled_from([*b'\t\n\r" -.09x\0\xff']), st.booleans()), max_size=6
    )
)
def test_a_damaged_page_is_refused_or_cleaned_for_good(damage):
    data = bytearray(CLEAN.encode())
    for position, byte, overwrite in damage:
        data[position : position + overwrite] = [byte]
    try:
        cleaned = clean_page(bytes(data), "p.txt")
    except PageError as error:
        assert str(error).startswith("p.txt:")
    else:
        assert parse_tokens(cleaned) == parse_tokens(bytes(data))


def test_a_name_gives_the_paper_and_the_page():
    name = "12.tar_0000.00042.gz_a,b=c.v2_final_6"
    assert place_of(name) == ("0000.00042", 6)
    assert short_name(name) == "0000.00042 p7"
    assert place_of("my page") == (None, None)
    assert arxiv_link("0000.00042", 6) == "https://arxiv.org/pdf/0000.00042#page=7"
    assert arxiv_link("hep-th0000001", None) == "https://arxiv.org/pdf/hep-th/0000001"


@pytest.mark.parametrize("order", [1, -1])
def test_the_plain_picture_wins_over_the_coloured_copy(tmp_path, order):
    members = dict([("p_0.jpg", b"coloured"), ("p_0_ori.jpg", b"plain")][::order])
    assert Pictures(write_zip(tmp_path / "pictures.zip", members)).read("p_0") == b"plain"
