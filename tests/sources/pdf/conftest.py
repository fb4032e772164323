import pytest

from tbcap_tui.curation.intake.inspecting import inspect_paths
from tests.sources.pdf.printer import pdf


@pytest.fixture
def read(tmp_path):
    """Gives the readings of a PDF of these pages."""

    def readings(*pages, **options):
        (tmp_path / "p.pdf").write_bytes(pdf(*pages, **options))
        problems = []
        found = [reading for _, reading in inspect_paths([tmp_path / "p.pdf"], problems)]
        assert problems == []
        return found

    return readings
