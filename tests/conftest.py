import itertools
import os
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tbcap_tui.curation.project import Project
from tests import browser as chromium
from tests.support import new_project

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared_data():
    folder = os.environ.get("TBCAP_TEST_DATA")
    if not folder:
        pytest.skip("TBCAP_TEST_DATA does not name the folder of labelled pages")
    return Path(folder).resolve()


@pytest.fixture(autouse=True)
def own_settings(monkeypatch, tmp_path, tmp_path_factory):
    """No test sees the user's project, name, keys, colours or log."""
    for name in ("TBCAP_DB", "TBCAP_JOURNAL", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
    monkeypatch.setenv("TBCAP_CURATOR", "first")
    monkeypatch.setenv("TBCAP_CONFIG", str(tmp_path / "config.toml"))


@pytest.fixture(autouse=True)
def logged_errors(caplog):
    """The app goes on after an unexpected error, so a test would not notice one. One that expects it clears these."""
    yield caplog
    assert [
        record.exc_text
        for record in caplog.get_records("call")
        if record.levelname == "ERROR" and record.name.startswith("tbcap")
    ] == []


@pytest.fixture(scope="session")
def demo_file(tmp_path_factory):
    """A closed project that holds the bundled pages. Copy it before use."""
    path = tmp_path_factory.mktemp("template") / "demo.db"
    new_project(path).close()
    return path


@pytest.fixture
def copy_of_demo(demo_file, tmp_path):
    """Opens a new copy of the demo project for a curator."""
    with ExitStack() as stack:
        numbers = itertools.count()

        def open_copy(curator="first"):
            folder = tmp_path / f"copy{next(numbers)}"
            folder.mkdir()
            return stack.enter_context(Project.open(Path(shutil.copy(demo_file, folder)), curator))

        yield open_copy


@pytest.fixture
def project(copy_of_demo):
    return copy_of_demo()


@pytest.fixture
def empty_project(tmp_path):
    with Project.open(tmp_path / "empty.db", "first", create=True) as project:
        yield project


@pytest.fixture
def browser(tmp_path_factory):
    if not chromium.is_installed():
        pytest.skip("chromium and chromedriver are not installed")
    with chromium.opened(tmp_path_factory.mktemp("browser")) as opened:
        yield opened
