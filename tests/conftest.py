import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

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
def own_settings(monkeypatch, tmp_path):
    """No test sees the user's project, name, keys or colours."""
    for name in ("TBCAP_DB", "TBCAP_JOURNAL", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TBCAP_CURATOR", "first")
    monkeypatch.setenv("TBCAP_CONFIG", str(tmp_path / "config.toml"))
