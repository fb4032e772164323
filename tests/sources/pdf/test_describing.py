"""Who a PDF's paper is, its licence, and the sections that cite its tables. All papers and people are made up."""

import subprocess
import sys
import zlib

import pytest

from tbcap_tui.paper.description import Description, licence_in
from tbcap_tui.sources.pdf.describing.doi import doi_of
from tbcap_tui.sources.pdf.describing.imprint import arxiv_of, licence_of, url_of, year_of
from tbcap_tui.sources.pdf.describing.names import names_in
from tbcap_tui.sources.pdf.describing.sections import sections_of
from tbcap_tui.sources.pdf.document import Document
from tests.sources.pdf.printer import FIRST_EXTRA, pdf, prose, stream, text

TITLE = "How long a kettle takes to boil"
AUTHORS = ("Ann Placeholder", "Bo Example")
DOI = "10.1000/kettles.2020.0042"
CC = "https://creativecommons.org/licenses"
NOTICE = "This article is licensed under the"
HEAD = text(TITLE, 90, 100, 18)
BYLINE = text("Ann Placeholder and Bo Example", 90, 130, 12)
BODY = prose(300)


def opened(*pages, **options):
    return Document(pdf(*pages, **options)).begin("tables", "p.pdf", "p")


def described(*pages, **options):
    return opened(*pages, **options)[0].description


def info(*objects, **fields):
    """A PDF's options. Its Info dictionary comes after the other objects."""
    entries = "".join(f"/{key}{value if value[0] == '<' else f'({value})'}" for key, value in fields.items())
    return {"objects": [*objects, f"<<{entries}>>"], "trailer": f"/Info {FIRST_EXTRA + len(objects)} 0 R"}


def lines(*words, top=600, size=8):
    return "".join(text(line, 90, top + 1.2 * size * at, size) for at, line in enumerate(words))


def packet(fields, created="2020-01-02T03:04:05Z", before="", packed=False):
    spaces = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("dc", "prism", "xmp", "xmpRights"))
    xml = (
        f'{before}<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" {spaces}>'
        f'<rdf:Description xmp:CreateDate="{created}">{fields}</rdf:Description></rdf:RDF>'
    )
    content = zlib.compress(xml.encode()).decode("latin-1") if packed else xml
    return stream(content, "/Type/Metadata/Subtype/XML" + "/Filter/FlateDecode" * packed)


def with_packets(*packets):
    options = info(*packets, CreationDate="D:20200102030405Z")
    return described(HEAD + BODY, catalog=f"/Metadata {FIRST_EXTRA} 0 R", **options)


def test_a_first_page_describes_its_paper():
    page = text("Kettle Letters 12 (2020) 34-39", 90, 40, 8) + HEAD + BYLINE + BODY
    small = lines(f"doi:{DOI}", f"{NOTICE} CC BY-NC 4.0 licence.", "Available at www.example.org/kettles/42")
    expected = Description(TITLE, AUTHORS, 2020, DOI, "http://www.example.org/kettles/42", "CC BY-NC 4.0")
    assert described(page + small) == expected


def test_a_page_of_prose_says_nothing():
    assert described(BODY) == Description()


@pytest.mark.parametrize(
    ("stem", "printed", "expected"),
    [
        ("2108.08111v2 (1)", "", "2108.08111"),
        ("7.tar_hep-th9901001.gz_main", "", "hep-th9901001"),
        ("main", "arXiv:hep-th/9901001v3  4 Jan 1999", "hep-th9901001"),
        ("main", "arXiv:2108.08111v1  [cs.CL]  18 Aug 2021", "2108.08111"),
        ("report2021.12345678", "as in arXiv:2108.08111v1, we", None),
    ],
)
def test_a_paper_is_known_by_its_name_or_its_stamp(stem, printed, expected):
    assert arxiv_of(stem, printed) == expected


@pytest.mark.parametrize(
    "head",
    [
        text("Research Article", 90, 79, 18) + HEAD,
        text("Journal of Kettles and Stoves", 90, 50, 24) + HEAD,
        text("kettles", 90, 50, 24) + HEAD,
        text("How long a kettle", 90, 80, 18) + text("takes to boil*", 90, 100, 18),
        HEAD + text("1", 319, 93, 11),
        text(TITLE, 90, 100, 10, "bold"),
        text("A stamp that runs up the margin", 30, 400, 20, matrix="0 1 -1 0") + HEAD,
    ],
    ids=["its kind", "a journal", "a logo", "two lines", "a raised mark", "bold alone", "a stamp"],
)
def test_a_title_is_only_the_title(head):
    assert described(head + text(" and ".join(AUTHORS), 90, 130) + BODY)[:2] == (TITLE, AUTHORS)


@pytest.mark.parametrize("stated", ["draft7.dvi", "How long a kettle takes", "Kettle Letters Online", TITLE])
def test_a_stated_title_must_be_the_printed_one(stated):
    page = text("Kettle Letters Online", 90, 40, 8) + HEAD + BODY
    assert described(page, **info(Title=stated)).title == TITLE


def test_a_stated_title_gives_the_case_of_printed_capitals():
    assert described(text(TITLE.upper(), 90, 100, 18) + BODY, **info(Title=TITLE)).title == TITLE


def test_a_stated_title_mends_a_sign_that_is_printed_as_a_letter():
    stated = "A β-kettle boils in 3–4 minutes"
    page = text("A b-kettle boils in 3e4 minutes", 90, 100, 18) + BODY
    assert described(page, **info(Title=f"<FEFF{stated.encode('utf-16-be').hex()}>")).title == stated


def test_a_title_goes_on_after_its_colon():
    page = text(f"{TITLE}:", 90, 90, 18) + text("A trial", 90, 110, 14) + BYLINE + BODY
    assert described(page)[:2] == (f"{TITLE}: A trial", AUTHORS)


def test_a_title_has_whole_accents_letters_and_words():
    ligatures = "<</Type/Font/Subtype/Type1/BaseFont/Times-Roman/Encoding<</Differences[64/fi]>>>>"
    first = text("The @rst cafe", 90, 80, 18, "fi") + text("´", 178, 80, 18) + text("with a well-", 190, 80, 18)
    page = first + text("made kettle", 90, 100, 18) + BODY
    assert described(page, fonts={"fi": ligatures}).title == "The first café with a well-made kettle"


@pytest.mark.parametrize(
    "byline",
    [
        text("Ann Placeholder", 90, 130, 12) + text("a,1", 171, 125, 8) + text(", Bo Example*", 182, 130, 12),
        text("Ann Placeholder", 90, 130, 12) + text("Bo Example", 260, 130, 12),
        text("Ann Placeholder, PhD, Bo", 90, 130, 12) + text("Example, MD", 90, 144, 12),
        BYLINE + text("University of Nowhere", 90, 144, 12),
        text("A trial on three stoves", 90, 116, 11) + BYLINE,
        "".join(
            text(name, 90, y, 12, "bold") + text("a@example.org", 300, y, 12) + text("Nowhere Town", 90, y + 14, 12)
            for name, y in zip(AUTHORS, (130, 165), strict=True)
        ),
    ],
    ids=["marks", "side by side", "degrees and a wrapped name", "an address", "a subtitle", "each over an address"],
)
def test_authors_are_their_names_alone(byline):
    assert described(HEAD + byline + BODY).authors == AUTHORS


@pytest.mark.parametrize(
    "rows",
    [
        ("Ann Placeholder", "University of Nowhere", "Nowhere Town", "Bo Example"),
        ("Ann Placeholder, Bo Example,", "Mononym and Cy Sample"),
        ("Department of Kettles",),
    ],
)
def test_authors_are_not_guessed(rows):
    assert described(HEAD + lines(*rows, top=130, size=12) + BODY, **info(Author="Ann Placeholder")).authors == ()


def test_stated_authors_count_where_the_page_prints_them():
    page = HEAD + BODY + lines("Written by Ann Placeholder with Bo Example")
    assert described(page, **info(Author="Ann Placeholder; Bo Example")).authors == AUTHORS
    assert described(page, **info(Author="Cy Typesetter; Di Printer")).authors == ()


@pytest.mark.parametrize(
    ("byline", "names"),
    [
        ("ANN PLACEHOLDER AND BO EXAMPLE", AUTHORS),
        ("Placeholder A, Example BC", ("A Placeholder", "BC Example")),
        ("Ann van der Placeholder, Member, IEEE, Bo Example, Jr.", ("Ann van der Placeholder", "Bo Example Jr.")),
        ("Ann Placeholder · Bo Example, on behalf of the Kettle Group", AUTHORS),
        ("Placeholder, Ann", ()),
    ],
)
def test_names_have_their_given_names_first(byline, names):
    assert names_in(byline) == names


@pytest.mark.parametrize(
    ("page", "doi"),
    [
        (f"Kettle Letters (doi:{DOI}).", DOI),
        ("doi:10.1000/S0000-0000(20)30042-1", "10.1000/S0000-0000(20)30042-1"),
        ("https://doi.org/10.1000/kettles.\r\n2020.0042\r\nEditor: none", DOI),
        ("https://doi.org/10.\r\n1000/\r\nkettles.2020.0042", DOI),
        ("https://doi.org/10.1000/kettles.2020.00\r\n42-x\r\nEditor", f"{DOI}-x"),
        ("doi:10.1000/kettles\ufffe2020-42", "10.1000/kettles-2020-42"),
        ("https://doi.org/10\r\n.1000/kettles.2020\r\n.0042", DOI),
        (f"We give our data in full\r\nKettle Data 3, 7; doi:{DOI}", DOI),
        (f"First version: doi:{DOI}.1\r\nHow to cite this article: doi:{DOI}.2", f"{DOI}.2"),
        (f"doi:{DOI}.\r\n1. Introduction", DOI),
        (f"doi:{DOI}\r\n0000-0000/© 2020", DOI),
        (f"https://doi.org/{DOI}.t001", DOI),
        (f"The data are at https://doi.org/10.1000/pots.7\r\nand more.\r\nDOI: {DOI}", DOI),
        ("https://doi.org/10.5281/zenodo.7", None),
        ("This is a comment on https://doi.org/10.1000/pots.7", None),
        ("1 Example, B. (2019). On pots. https://doi.org/10.1000/pots.7", None),
        ("https://doi.org/10.1145/nnnnnnn.nnnnnnn", None),
    ],
)
def test_the_doi_is_the_papers_own_and_whole(page, doi):
    assert doi_of([page], "", [], TITLE) == doi


def test_a_doi_from_later_pages_links_and_metadata():
    cited = f"[1] B. Example. {TITLE}. doi:10.1000/pots.7"
    assert doi_of(["", "", cited], "", [], TITLE) is None
    assert doi_of(["", "", f"{cited}\r\nCite this article as: doi:{DOI}"], "", [], TITLE) == DOI
    assert doi_of(["", "", f"{cited}\r\ndoi:{DOI}\r\nCite this article as: Placeholder"], "", [], TITLE) == DOI
    assert doi_of(["doi:10.1000/pots.7", DOI, DOI, ""], "", [], TITLE) == DOI
    assert doi_of(["doi:10.1000/kettles.2020.00\r\n42 Editor"], "", [f"https://doi.org/{DOI}"], TITLE) == DOI
    assert described(BODY, **info(Subject=f"Kettle Letters, doi:{DOI}")).doi == DOI


@pytest.mark.parametrize(
    ("page", "year"),
    [
        ("Kettle Letters 2021;12(3):4\r\nReceived 2019. Published online: 3 May 2020", 2021),
        ("Received 3 May 2019; Accepted 1 June 2019; Published 2 January 2020", 2020),
        ("© 2018 The Authors", 2018),
        ("Proceedings of the Conference on\r\nKettles (CoK 2017)", 2017),
        ("arXiv:2108.08111v1  [cs.CL]  18 Aug 2021", 2021),
        ("Received 3 May 2019. A kettle was published in 1948.", None),
    ],
)
def test_the_year_is_that_of_publication(page, year):
    assert year_of([page], "") == year


def test_an_address_is_the_papers_own():
    own = "https://example.org/kettles/12/3"
    assert url_of([own, own, own], "") == url_of([""], own) == own
    assert url_of([f"Our code is available at {own}", ""], f"https://doi.org/{DOI}") is None
    assert url_of(["www.example.org/kettles"] * 3, "") is None


@pytest.mark.parametrize("packed", [False, True])
def test_the_documents_xmp_counts_and_a_figures_does_not(packed):
    own = (
        f"<prism:doi>{DOI}</prism:doi><prism:coverDate>2021-02-01</prism:coverDate><dc:rights>CC BY-ND 4.0</dc:rights>"
    )
    figure = packet("<dc:rights>CC BY 2.0</dc:rights>", "2001-01-01T00:00:00Z")
    assert with_packets(packet(own, packed=packed), figure) == Description(TITLE, (), 2021, DOI, None, "CC BY-ND 4.0")
    assert with_packets(figure) == Description(TITLE)


@pytest.mark.parametrize(
    "damaged",
    [
        packet("<prism:doi>&own;</prism:doi>", before=f'<!DOCTYPE x [<!ENTITY own "{DOI}">]>'),
        packet("<prism:doi>\xff\x00"),
        stream("not packed", "/Type/Metadata/Filter/FlateDecode"),
    ],
    ids=["an entity", "no XML", "no zlib"],
)
def test_damaged_xmp_is_passed_over(damaged):
    assert with_packets(damaged) == Description(TITLE)


def test_damaged_info_and_an_outline_in_a_circle_are_passed_over():
    objects = [f"<</First {FIRST_EXTRA + 1} 0 R>>", f"<</Title 7/First {FIRST_EXTRA + 1} 0 R/Dest[99]>>"]
    options = info(*objects, Title="<FEFFD800>", Author="<<>>")
    assert described(HEAD + BODY, catalog=f"/Outlines {FIRST_EXTRA} 0 R", **options) == Description(TITLE)


@pytest.mark.parametrize(
    ("notice", "name"),
    [
        (f"{CC}/by/4.0/", "CC BY 4.0"),
        (f"{CC}/by-nc-sa/2.5/uk/legalcode", "CC BY-NC-SA 2.5"),
        (f"{CC}/by-nd-nc/1.0", "CC BY-NC-ND 1.0"),
        ("https://creativecommons.org/publicdomain/zero/1.0/", "CC0 1.0"),
        ("CC-BY-SA-3.0", "CC BY-SA 3.0"),
        ("cc-by-nc-nd", "CC BY-NC-ND"),
        ("CC BY‐NC‐ND 4.0", "CC BY-NC-ND 4.0"),
        ("CCBY-NC-ND", "CC BY-NC-ND"),
        ("CC BY_NC 4.0", "CC BY-NC 4.0"),
        (f"{NOTICE} Creative Commons Attribution License and may be shared", "CC BY"),
        ("Creative Commons Attribution-NonCommercial-NoDerivatives 4.0 International License", "CC BY-NC-ND 4.0"),
        ("Creative Commons Attribution-Non Commercial-Share Alike License 3.0", "CC BY-NC-SA 3.0"),
        ("Creative Commons Attribution, Non-Commercial and No Derivative Works licence", "CC BY-NC-ND"),
        ("Creative Commons Non-Commercial Attribution 4.0 licence", "CC BY-NC 4.0"),
        ("Creative Commons Attribution 4.0 (BY-NC-SA) licence", "CC BY-NC-SA 4.0"),
        ("Creative Commons Attri\ufffebution-Non\ufffeCommercial 4.0", "CC BY-NC 4.0"),
        (f"{NOTICE} CC BY 4.0 licence, for any use, even commercial.", "CC BY 4.0"),
        # A line's end.
        (f"{CC}/by-nc-\r\nnd/4.0/", "CC BY-NC-ND 4.0"),
        (f"{CC}/by\ufffenc/4.0/", "CC BY-NC 4.0"),
        (f"{CC}/by\r\n-nc/4.0/", "CC BY-NC 4.0"),
        ("CC BY-\r\nNC-\r\nND 4.0", "CC BY-NC-ND 4.0"),
        (f"{CC}/by-nc-\r\nkettles in the next column", None),
        (f"{CC}/by\r\nkettles in the next column", None),
        (f"{NOTICE} CC BY-\r\nKettles in the next column", None),
        (f"{NOTICE} Creative Commons Attribution\r\nkettles in the next column\r\nNoDerivs License", "CC BY-ND"),
        # The strictest holds.
        (f"Creative Commons Attribution (CC BY-N\r\nD) {CC}/by/4.0/", "CC BY-ND 4.0"),
        (f"{NOTICE} CC BY licence. See {CC}/by-nc/4.0/ A CC0 waiver applies to the data.", "CC BY-NC 4.0"),
        (f"Creative Commons Attribution-NonCommercial License ({CC}/by/3.0/)", "CC BY-NC 3.0"),
        (f"{CC}/by/4.0/ You may copy it for non-commercial ends, if no modifications are made.", "CC BY-NC-ND 4.0"),
        (f"{CC}/by/4.0/ It cannot be changed at all or used commercially.", "CC BY-NC-ND 4.0"),
        (f"{CC}/by-sa/4.0/ {CC}/by-nd/3.0/", "CC BY-ND"),
        (f"{NOTICE} CC BY 4.0 licence. All rights reserved.", None),
        (f"{CC}/by/4.0/ The text and the images are under CC BY-NC.", "CC BY-NC 4.0"),
        # What is not the paper's.
        (f"{NOTICE} CC BY 4.0 licence. The CC0 waiver covers its data.", "CC BY 4.0"),
        ("Data in this article are under the Creative Commons Zero waiver (CC0 1.0).", None),
        ("A waiver (https://creativecommons.org/publicdomain/zero/1.0/) applies to the data.", None),
        (f"{NOTICE} CC0 dedication.", "CC0 1.0"),
        ("Figure 2: A kettle. Photo by A. Placeholder, CC BY 2.0.", None),
        (f"Reproduced from Example (2019). © 2019. {NOTICE} CC BY 4.0 licence.", None),
        ("[3] B. Example. On pots. Licence: CC BY 3.0.", None),
        ("For open access, a CC BY licence is applied to any Author Accepted Manuscript.", None),
        ("We raised the ICC by 3.0 points.", None),
        ("A Creative Commons licence", None),
        ("", None),
    ],
)
def test_a_licence_is_never_named_more_freely_than_it_is(notice, name):
    assert licence_in(notice) == name


@pytest.mark.parametrize(
    ("pages", "name"),
    [
        (["and our models of a kettle\r\n© 2020 CC-BY 4.0, A. Placeholder"], "CC BY 4.0"),
        (["We thank the cook. This text is under CC BY 4.0."], "CC BY 4.0"),
        (["Figure 1: A kettle.\r\n© 2020 B. Example, CC BY 2.0"], None),
        (["© 2020. Re-use permitted under CC BY.", "", f"{NOTICE} CC BY-NC 4.0 licence."], "CC BY-NC 4.0"),
        ([f"{NOTICE} CC BY 4.0 licence.", "A report on pots. Licence: CC BY-NC-SA 3.0"], "CC BY 4.0"),
        (["© 2020. All rights reserved.", f"{NOTICE} CC BY 4.0 licence."], None),
        (["We asked how many kettle makers choose CC BY 4.0 for their manuals."], None),
        (["Open Access\r\nWe asked how many kettle makers choose CC BY 4.0 for their manuals."], None),
        ([f"{NOTICE} CC BY 4.0 licence. The boiling time was not changed by a lid."], "CC BY 4.0"),
        ([f"Water was taken from a tap [3]. {NOTICE} CC BY 4.0 licence."], "CC BY 4.0"),
        (["© 2020 A. Placeholder. We release our dataset under CC BY 4.0."], None),
        (["", f"Fig. 1 A pot. Adapted from [3]. {NOTICE} CC BY 4.0 licence."], None),
    ],
)
def test_a_pages_licence_must_be_the_papers(pages, name):
    assert licence_of(pages, "", []) == name


def test_a_link_gives_a_notice_its_version_and_grants_nothing():
    link = f"/Annots[<</Subtype/Link/Rect[0 0 9 9]/A<</S/URI/URI({CC}/by/4.0/)>>>>]"
    assert (
        described(BODY + lines(f"{NOTICE} Creative Commons Attribution License."), page_keys=link).licence
        == "CC BY 4.0"
    )
    assert described(BODY, page_keys=link).licence is None


def test_the_last_page_of_a_long_paper_can_hold_its_licence():
    assert described(*[BODY] * 30, lines(f"{NOTICE} CC BY-ND 4.0 licence.")).licence == "CC BY-ND 4.0"


def paragraph(y, last="and so it went on until all the water had boiled away."):
    return lines(
        "We put the kettle on the stove and we watched it closely",
        "as the water in it grew warmer and then began to sing,",
        last,
        top=y,
        size=10,
    )


def section(heading, y, last, font="bold"):
    return text(heading, 90, y, 10, font) + paragraph(y + 16, last)


@pytest.mark.parametrize("numbers", [("", "", ""), ("1. ", "2 ", "2.1. ")])
def test_a_table_is_in_the_section_that_first_cites_it(numbers):
    first = section("Abstract", 80, "as Table 1 shows.") + section(
        f"{numbers[0]}Methods", 200, "unlike Table 2 of [4]."
    )
    first += text("Table 3: Boiling times.", 90, 300) + text("See also Table 4 for more.", 90, 320, 7)
    second = paragraph(80, "as in Supplementary Table 2.") + section(f"{numbers[1]}Results", 200, "as Table 1 shows.")
    second += section(f"{numbers[2]}Copper kettles", 300, "as in Tables 1-3.")
    expected = {"Table 1": "Results", "Table 2": "Copper kettles", "Table 3": "Copper kettles"}
    assert sections_of(*opened(first, second)) == expected


def test_a_heading_can_run_into_its_paragraph():
    page = (
        text("2.1. Lids.", 90, 100, 10, "bold") + text("Some kettles have one (Table IV).", 136, 100) + paragraph(112)
    )
    assert sections_of(*opened(page)) == {"Table IV": "Lids"}


def test_a_table_cited_under_no_heading_has_no_section():
    assert (
        sections_of(*opened(paragraph(100, "as Table 1 shows.") + section("Results", 200, "as Table 1 shows."))) == {}
    )


def test_the_outline_names_headings_in_plain_type_and_tells_of_a_missed_one():
    titles = ("Methods", "Stoves", "Pots", "Results", "Lids", "Spouts", "Not in print")
    ends = [f"as Table {number} shows." for number in range(1, 8)]
    first = "".join(section(title.upper(), 80 + 80 * at, ends[at], "plain") for at, title in enumerate(titles[:-1]))
    marks = [
        f"<</Title({title})/Dest[{int(at == 6)}/Fit]/{'First' if at == 3 else 'Next'} {FIRST_EXTRA + at + 2} 0 R>>"
        for at, title in enumerate(titles)
    ]
    objects = [f"<</First {FIRST_EXTRA + 1} 0 R>>", *marks, "null"]
    found = sections_of(
        *opened(first, paragraph(100, ends[6]), objects=objects, catalog=f"/Outlines {FIRST_EXTRA} 0 R")
    )
    assert found == {f"Table {number}": title for number, title in enumerate(titles[:-1], 1)}


def test_sections_need_neither_pdfium_nor_numpy():
    code = (
        "import sys, tbcap_tui.sources.pdf.describing.sections; sys.exit(bool({'pypdfium2', 'numpy'} & {*sys.modules}))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
