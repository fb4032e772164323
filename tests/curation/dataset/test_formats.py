"""Each format, through its real reader."""

import csv
import io
import json
import shutil
import subprocess

import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt
from PIL import Image
from pylatexenc.latexencode import get_builtin_uni2latex_dict

from tbcap_tui.curation.dataset.exporting import export
from tbcap_tui.curation.dataset.formats import csv_table, html_table, latex_table, latex_text, markdown_table
from tbcap_tui.curation.dataset.formats.captioned import Captioned
from tbcap_tui.curation.dataset.selecting import ExportOptions
from tbcap_tui.curation.edits.grid_edits import edit_cell
from tbcap_tui.curation.edits.latex_commands import ACCENTS
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.errors import Cancelled
from tbcap_tui.paper.reading import Span, Table
from tbcap_tui.paper.scripts import cells_by_row, with_scripts
from tests.support import DEMO_PDF, accept_by_rule, edit, record, records, write_records

TABLE = Table(
    1,
    (("Pan", "Time", ""), ("", "cold", "warm"), ("Iron_{a}", "10^{−4}", "−3.5"), ("Tin", "2", "3")),
    header_rows=2,
    spans=(Span(0, 0, 2, 1), Span(0, 1, 1, 2)),
    notes=("Timed by hand.",),
    bold=((2, 1),),
    underlined=((3, 1),),
)
SHOWN = Captioned(TABLE, "Table 2", ("Boiling times.", "In s."))
HOSTILE = (
    "=SUM(A1)",
    "@x",
    "<script>x</script>",
    r"\input{/etc/passwd} 5% & #1",
    "a|b\\|c",
    "[kg] *a* `b`",
    "x^{",
    "1. $~",
)
needs_latex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")


def markdown_page(text):
    return html.fromstring(f"<div>{MarkdownIt('commonmark').enable('table').render(text)}</div>")


def typeset(folder, texts, packages="booktabs"):
    body = "\\clearpage\n".join(texts)
    (folder / "all.tex").write_text(
        f"\\documentclass{{article}}\\usepackage{{{packages}}}\\begin{{document}}\n{body}\\end{{document}}", "ascii"
    )
    run = subprocess.run(
        ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "all.tex"], cwd=folder, capture_output=True
    )
    assert run.returncode == 0, run.stdout[-600:]
    return run.stdout.decode("latin-1")


@pytest.mark.parametrize(
    ("text", "expected"),
    [("10^{−4}", "10(−4)"), ("x_{i^{2}}", "x[i(2)]"), ("{a}^{b", "{a}^{b"), ("e^{{x}}}", "e({x})}")],
)
def test_scripts_nest_and_odd_braces_stay_text(text, expected):
    assert with_scripts(text, str, {"^": ("(", ")"), "_": ("[", "]")}) == expected


@given(st.lists(st.builds(Span, *[st.integers(0, 3)] * 2, *[st.integers(1, 4)] * 2), max_size=4), st.integers(0, 5))
def test_any_spans_cover_each_place_once_and_lose_no_text(spans, header_rows):
    rows = tuple(tuple(f"{y}{x}" for x in range(4)) for y in range(4))
    cells = [cell for row in cells_by_row(Table(1, rows, header_rows, tuple(spans))) for cell in row]
    assert sorted(word for cell in cells for word in cell.text.split()) == [text for row in rows for text in row]
    assert sum(cell.span.rows * cell.span.columns for cell in cells) == 16


def test_csv_keeps_numbers_and_disarms_formulas():
    rows = (("a", "b"), ("−3.5", "=SUM(A1)"), ("+2", "@x"), ("1e-3", "-1+2"), ("4", "-"))
    frame = pandas.read_csv(io.StringIO(csv_table.write(Captioned(Table(1, rows)))))
    assert list(frame["a"]) == [-3.5, 2, 0.001, 4]
    assert list(frame["b"]) == ["'=SUM(A1)", "'@x", "'-1+2", "-"]


def test_html_keeps_the_header_the_spans_and_the_marks():
    page = html_table.write(SHOWN)
    (frame,) = pandas.read_html(io.StringIO(page))
    assert list(frame.columns) == [("Pan", "Pan"), ("Time", "cold"), ("Time", "warm")]
    assert all(
        part in page for part in ("<b>10<sup>−4</sup></b>", "<u>2</u>", "Table 2: Boiling times. In s.", "by hand")
    )


def test_a_records_html_is_what_teds_reads_and_follows_an_edit(empty_project, tmp_path):
    (table,) = html.fromstring(html_table.for_teds(TABLE)).xpath("body/table")
    assert {node.tag for node in table.iter()} == {"table", "thead", "tbody", "tr", "td", "b", "sup", "sub"}
    ours = record("ours", html=html_table.for_teds(Table(1, (("Model", "Score"), ("Ours", "0.9")))))
    import_paths(empty_project, [write_records(tmp_path / "in.jsonl", ours, record("theirs", html={"own": 1}))])
    edit(empty_project, "ours", edit_cell, 1, 1, 1, "0.7")
    edited, own = records(empty_project)
    assert ("<td>0.7</td>" in edited["html"], own["html"]) == (True, {"own": 1})


def test_markdown_keeps_scripts_and_bold():
    page = markdown_page(markdown_table.write(SHOWN))
    assert [len(row) for row in page.iter("tr")] == [3] * 4
    assert page.xpath("//strong/sup/text()") == ["−4"]
    assert page.xpath("p/text()") == ["Table 2: Boiling times. In s.", "Timed by hand."]


@pytest.mark.parametrize("text", [*HOSTILE, "# a", "- b", "---", "&amp;"])
def test_text_stays_text_in_html_and_markdown(text):
    captioned = Captioned(Table(1, ((text, "b"), ("c", text)), notes=(text,)), None, (text,))
    for page in (html.fromstring(html_table.write(captioned)), markdown_page(markdown_table.write(captioned))):
        texts = [node.text_content() for node in page.iter("td", "th", "caption", "p")]
        assert texts == [text, text, "b", "c", text, text]


@needs_latex
@pytest.mark.parametrize("packages", ["booktabs", "booktabs,multirow,amsmath,amssymb"])
def test_latex_sets_any_text(tmp_path, packages):
    signs = [*map(chr, get_builtin_uni2latex_dict()), "表", "\U0001f600", *HOSTILE, "a^{b_{c}}^{d}", "(a)", "\n\n"]
    signs += [base + mark for base in ("", "x", "i", "β", "Α", "%", "ế") for mark in (*ACCENTS, "\u0359")]
    tables = [Table(1, tuple((sign, sign) for sign in signs[at : at + 40])) for at in range(0, len(signs), 40)]
    texts = [latex_table.write(Captioned(table, "\n\\x", tuple(row[0] for row in table.rows))) for table in tables]
    typeset(tmp_path, [latex_table.write(SHOWN), *texts], packages)
    assert r"\multirow{2}{*}{Pan} & \multicolumn{2}{c}{Time} \\" in latex_table.write(SHOWN)


def test_latex_sets_accents_as_accents():
    assert latex_text.escaped("Ṁ ẋ ȳ x̄ β̂ ï") == r"\.{M} \.{x} \={y} \={x} \ensuremath{\hat{\beta}} \"{\i}"
    assert latex_text.escaped("x̲ 𝜃 ▲") == r"\b{x} \ensuremath{\theta} \ensuremath{\blacktriangle}"


@needs_latex
@pytest.mark.parametrize("packages", ["booktabs", "booktabs,multirow,graphicx"])
def test_latex_fits_a_large_table_on_the_page(tmp_path, packages):
    wordy = Table(1, (("Pan", "a few short words " * 12, "more of them " * 9),) * 3)
    tables = [wordy, Table(1, (("123.45",) * 30,) * 3), Table(1, (("1", "2"),) * 90), Table(1, ())]
    notes = ("A note of some length. " * 12,) * 5 + ("See https://example.org/" + "long/path.name/" * 12,)
    noted = Captioned(Table(1, (("1", "2"),) * 90, notes=notes), sentences=("A caption that runs on. " * 20,))
    log = typeset(tmp_path, map(latex_table.write, [*map(Captioned, tables), noted]), packages)
    assert ("Overfull" in log, "too large" in log) == (False, False)
    assert r"\parbox" in latex_table.write(Captioned(wordy))


@needs_latex
def test_every_table_of_the_shared_sets_passes_its_readers(shared_data, tmp_path):
    tables = [json.loads(line) for line in (shared_data / "scigen/tables.jsonl").read_bytes().splitlines()]
    for path in shared_data.glob("*/tables.json"):
        tables += [
            table for page in json.loads(path.read_bytes()).values() for table in page["tables"] if table.get("rows")
        ]
    shown = [
        Captioned(
            Table(
                1, tuple(map(tuple, each["rows"])), each["header_rows"], tuple(Span(*s) for s in each.get("spans", ()))
            ),
            sentences=("".join(each["caption"] or ""),),
        )
        for each in tables
    ]
    typeset(tmp_path, map(latex_table.write, shown))
    for each in shown:
        height, width = len(each.table.rows), len(each.table.squared[0])
        assert [len(row) for row in csv.reader(io.StringIO(csv_table.write(each)))] == [width] * height
        assert pandas.read_html(io.StringIO(html_table.write(each)))[0].shape[1] == width
        assert len(markdown_page(markdown_table.write(each)).xpath("//tr")) == height + (not each.table.header_rows)


def test_parquet_opens_with_pandas_and_datasets(project, tmp_path):
    import datasets

    accept_by_rule(project)
    export(project, path := tmp_path / "out.parquet", ExportOptions())
    assert list(datasets.load_dataset("parquet", data_files=str(path), cache_dir=str(tmp_path))["train"]) == records(
        project
    )
    assert pandas.read_parquet(path)["paper"][0] == "0000.00001"


def test_an_id_never_leads_out_of_the_folder_or_onto_another(empty_project, tmp_path):
    ids = ["../up", "/root", "a/b", "a_b", "A_B", "..", "CON", "x" * 300, "x" * 301, "plain#1", "c:\\d", "\0"]
    import_paths(empty_project, [write_records(tmp_path / "in.jsonl", *map(record, ids))])
    export(empty_project, tmp_path / "deep/out", ExportOptions(), "csv")
    written = list(tmp_path.rglob("*.csv"))
    assert {path.parent for path in written} == {tmp_path / "deep/out"}
    assert len({path.name.lower() for path in written}) == len(ids)
    assert (tmp_path / "deep/out/plain#1.csv").read_text() == "Model,Score\nOurs,0.9\n"


def test_a_folder_is_written_whole_and_its_other_files_stay(project, tmp_path):
    accept_by_rule(project)
    with pytest.raises(Cancelled):
        export(project, tmp_path / "out", ExportOptions(), "latex", cancelled=iter([False, True]).__next__)
    assert not (tmp_path / "out").exists()
    everything = export(project, tmp_path / "out", ExportOptions(), "latex").written
    report = export(project, tmp_path / "out", ExportOptions(strict=True), "latex")
    assert report.other_files == everything - report.written > 0


def test_crops_are_written_for_the_tables_that_have_a_picture(project, tmp_path):
    import_paths(project, [DEMO_PDF])
    accept_by_rule(project)
    assert export(project, tmp_path / "out.json", ExportOptions(crops=True)).crops == 2
    crops = {each["id"]: each["crop"] for each in json.loads((tmp_path / "out.json").read_bytes()) if each["crop"]}
    assert crops == {f"kettles_{n}#1": f"out-crops/kettles_{n}#1.png" for n in (1, 2)}
    with Image.open(tmp_path / crops["kettles_1#1"]) as picture:
        assert picture.width > picture.height > 50
        assert picture.convert("L").getextrema() == (0, 255)


def test_a_replaced_export_keeps_its_permissions(project, tmp_path):
    accept_by_rule(project)
    (target := tmp_path / "out.json").touch(0o640)
    export(project, target, ExportOptions())
    assert target.stat().st_mode & 0o777 == 0o640
