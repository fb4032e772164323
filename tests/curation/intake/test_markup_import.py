"""Everything works on a paper that comes only as markup."""

import io
import tarfile

import pytest

import tbcap_tui
from tbcap_tui.curation import views
from tbcap_tui.curation.dataset.exporting import export
from tbcap_tui.curation.dataset.formats.registry import FORMATS
from tbcap_tui.curation.dataset.selecting import ExportOptions
from tbcap_tui.curation.descriptions import listed_papers
from tbcap_tui.curation.drafting.tables import accepted_tables
from tbcap_tui.curation.edits import caption_edits
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.intake.inspecting import inspect_paths
from tbcap_tui.curation.intake.removing import remove
from tbcap_tui.curation.intake.sampling import Sample
from tbcap_tui.curation.status import counts
from tbcap_tui.curation.team.merging import merge
from tests.curation.twins.keyed_in import html, jats, printed
from tests.layout.typeset import ROWS
from tests.support import DEMO_JATS, accept, accept_by_rule, edit, new_project, records, write_zip


def bundle(path, members):
    with tarfile.open(path, "w:gz") as archive:
        for name, data in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return path


def test_a_bundle_gives_its_papers_and_passes_over_the_rest(empty_project, tmp_path):
    members = {
        "PMC1/pone.1.nxml": jats(tmp_path / "a.xml", doi="").read_bytes(),
        "PMC1/pone.1.pdf": printed(tmp_path / "a.pdf", doi="").read_bytes(),
        "PMC1/figure.jpg": b"",
        "PMC1/data.xml": b"<sitemap/>",
        "PMC2/index.html": b"<html><body><table><tr><td>1</td></tr></table></body></html>",
        "PMC2/moths.XML": DEMO_JATS.read_bytes(),
    }
    report = import_paths(empty_project, [bundle(tmp_path / "all.tar.gz", members)])
    assert (report.problems, report.other_files, report.queued) == ([], 3, 4)
    assert [each["paper"] for each in listed_papers(empty_project)] == ["moths", "pone.1"]
    assert import_paths(empty_project, [tmp_path / "all.tar.gz"]).added == 0


def test_a_cut_bundle_and_a_cut_paper_are_named_and_the_rest_go_on(empty_project, tmp_path):
    whole = bundle(tmp_path / "cut.tar.gz", {f"{n}.xml": DEMO_JATS.read_bytes() for n in range(3)})
    whole.write_bytes(whole.read_bytes()[:200])
    archive = write_zip(
        tmp_path / "z.zip", {"cut.xml": DEMO_JATS.read_bytes()[:3000], "moths.xml": DEMO_JATS.read_bytes()}
    )
    report = import_paths(empty_project, [whole, archive])
    problems = "\n".join(report.problems)
    assert ("cut.tar.gz: not a whole bundle" in problems, "cut.xml:" in problems, report.queued) == (True, True, 3)


def test_inspect_names_pages_as_an_import_does(tmp_path):
    html(tmp_path / "web.html", ROWS).rename(tmp_path / "2401.00001v2")
    paths = [jats(tmp_path / "p.xml"), printed(tmp_path / "p.pdf"), tmp_path / "2401.00001v2"]
    assert [name for name, _ in inspect_paths(paths, [])] == ["p_0", "p_1", "p.jats_0", "2401.00001v2_0"]


def test_a_table_has_its_citing_paragraphs_and_a_recipe_the_whole_paper(empty_project, tmp_path):
    import_paths(empty_project, [jats(tmp_path / "p.xml")])
    accept_by_rule(empty_project, sure=True)
    (table,) = accepted_tables(empty_project)
    assert (table.sentences, table.mentions) == (
        ("The times are in Table 1.", "They vary."),
        ("The times are in Table 1.",),
    )
    assert "Nobody cites this sentence." in table.evidence("whole").paper_sentences
    edit(empty_project, "p_0", caption_edits.edit_body, ["They vary."])
    assert records(empty_project)[0]["mentions"] == []


def test_reference_numbers_that_cling_to_a_word_are_raised(tmp_path):
    cited = "".join(f'<xref ref-type="bibr">{number}</xref>' for number in (16, 23))
    path = jats(tmp_path / "p.xml")
    path.write_text(path.read_text("utf-8").replace("vary.", f'vary{cited} [<xref ref-type="bibr">4</xref>].'), "utf-8")
    assert next(inspect_paths([path], []))[1].sentences[-1] == "They vary^{16,23} [4]."


@pytest.mark.parametrize("form", FORMATS)
def test_it_is_searched_captioned_and_exported(empty_project, tmp_path, form):
    import_paths(empty_project, [DEMO_JATS])
    assert len(views.page_ids(empty_project, views.View(views.Selection(search="irradiance")))) == 1
    accept_by_rule(empty_project, sure=True)
    assert sorted(tbcap_tui.generate(empty_project, "best")) == ["moths_0#1", "moths_1#1"]
    report = export(empty_project, tmp_path / "out", ExportOptions(crops=True), form)
    assert (report.written, report.crops) == (2, 0)


def test_it_is_merged_sampled_and_removed(empty_project, tmp_path):
    assert import_paths(empty_project, [DEMO_JATS], sample=Sample(1)).queued == 1
    assert import_paths(empty_project, [DEMO_JATS]).queued == 2
    with new_project(tmp_path / "2.db", "second", [DEMO_JATS, jats(tmp_path / "p.xml")]) as other:
        accept(other, "moths_1", "p_0")
        merge(empty_project, other.path)
        assert records(empty_project) == records(other)
    remove(empty_project, ["moths", "p"], force=True)
    assert (counts(empty_project).pages, [*listed_papers(empty_project)]) == (0, [])
