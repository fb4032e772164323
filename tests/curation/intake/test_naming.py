"""Two files with one name."""

import pytest

from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.patch.applying import apply_patch
from tbcap_tui.curation.patch.writing import write_patch
from tbcap_tui.curation.team.merging import merge
from tests.sources.pdf.printer import pdf, prose, table
from tests.support import accept_by_rule, new_project, records


@pytest.fixture
def files(tmp_path):
    paths = [tmp_path / folder / name for folder, name in (("a", "paper.pdf"), ("b", "paper.pdf"), ("b", "copy.pdf"))]
    for path in paths:
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(pdf(prose() + table(caption=f"Table 1: Pots of {path.parent.name}.")))
    return paths


def captions(project):
    accept_by_rule(project)
    return {each["id"]: each["caption"] for each in records(project)}


@pytest.mark.parametrize("count", [2, 3])
def test_one_import_gives_the_same_names_in_any_order(files, tmp_path, count):
    with (
        new_project(tmp_path / "one.db", sources=files[:count]) as one,
        new_project(tmp_path / "other.db", sources=files[:count][::-1]) as other,
    ):
        assert captions(one) == captions(other)
        assert len(captions(one)) == 2


def test_patch_and_merge_say_where_names_differ(files, tmp_path):
    with (
        new_project(tmp_path / "a.db", sources=files[:1]) as ours,
        new_project(tmp_path / "b.db", sources=files[1:2]) as theirs,
    ):
        import_paths(ours, files[1:2])
        accept_by_rule(theirs)
        write_patch(theirs, tmp_path / "patch")
        said = str(apply_patch(ours, tmp_path / "patch"))
        (name,) = (each["paper"] for each in records(ours))
        assert name.startswith("paper-")
        assert said.endswith(f"\n  paper in the patch is {name} here")
        assert str(merge(ours, theirs.path)).endswith(f"\n  paper in their project is {name} here")
