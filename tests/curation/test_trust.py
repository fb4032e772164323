"""What a bulk accept and the card say of the errors to expect."""

import json
import re

import pytest

from benchmarks import fit_doubts
from benchmarks.accuracy import sealed
from tbcap_tui.curation.dataset.publishing import Splitting, publish
from tbcap_tui.curation.dataset.selecting import ExportOptions
from tbcap_tui.curation.edits.bulk import errors_to_expect
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.trust import expectation
from tests.curation.twins.keyed_in import jats, printed
from tests.support import accept_by_rule

RATES = json.loads(fit_doubts.TARGET.read_text("utf-8"))["wrong_without_doubt"]


@pytest.mark.parametrize(("kind", "assurance"), [(k, a) for k in ("pdf", "docbank") for a in ("sure", "model")])
def test_each_printed_source_has_its_measured_counts(kind, assurance):
    (line,) = expectation({(kind, assurance): 7})
    assert re.findall(r"\((\d+) of (\d+),", line) == [tuple(map(str, each)) for each in RATES[kind][assurance].values()]
    assert ("7 pages" in line, "second reader" in line) == (True, assurance == "model")


def test_what_is_not_measured_gets_no_figure():
    lines = [*expectation({("html", "sure"): 1, ("pdf", "markup"): 1, ("pdf", "doubted"): 1, ("records", "sure"): 1})]
    assert (len(lines), "%" in "".join(lines)) == (3, False)


def test_the_card_has_the_same_lines_as_the_accept(project, tmp_path):
    import_paths(project, [printed(tmp_path / "p.pdf"), jats(tmp_path / "p.xml")])
    assert errors_to_expect(project) == []
    accept_by_rule(project, verified=True)
    assert [line.partition(":")[0] for line in errors_to_expect(project)] == ["1 page from PDFs, confirmed by markup"]
    accept_by_rule(project)
    publish(project, tmp_path / "set", ExportOptions(), Splitting())
    card, lines = (tmp_path / "set" / "README.md").read_text("utf-8"), errors_to_expect(project)
    assert [line for line in lines if f"- {line}\n" not in card] == []
    assert any("page files, with a doubt" in line for line in lines)


def test_the_rates_come_from_no_paper_that_is_not_sealed(tmp_path):
    class Reader:
        def look(self, *arguments):
            return None

    (tmp_path / "articles.json").write_text(json.dumps({"p": {"sealed": True, "tables": []}}))
    (tmp_path / "tables.json").write_text("{}")
    for labels in (sealed.FILE, tmp_path / "articles.json", tmp_path / "tables.json"):
        with pytest.raises(SystemExit, match="free of tuning, and not"):
            next(fit_doubts.error_rates(printed(tmp_path / "p.pdf"), labels, Reader()))
    with pytest.raises(SystemExit, match="nothing may be fitted"):
        next(fit_doubts.outcomes(tmp_path / "p.pdf", sealed.FILE, Reader()))
