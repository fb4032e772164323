import zipfile

import nltk
import pytest

from tbcap_tui.captioning.metrics import wordnet
from tbcap_tui.errors import TbcapError
from tbcap_tui.jobs import never_cancelled, no_progress


def load():
    return wordnet.load_wordnet(no_progress, never_cancelled)


def test_it_can_be_turned_off(monkeypatch):
    monkeypatch.setenv("TBCAP_WORDNET", "off")
    assert load() is None


def test_a_named_folder_must_hold_it(monkeypatch, tmp_path):
    monkeypatch.setenv("TBCAP_WORDNET", str(tmp_path))
    with pytest.raises(TbcapError, match="no WordNet folder"):
        load()


@pytest.fixture
def nltk_index(monkeypatch, tmp_path):
    """A machine with no WordNet, whose NLTK downloads from the returned index file."""
    index, data = tmp_path / "index.xml", tmp_path / "nltk_data"
    data.mkdir()
    monkeypatch.delenv("TBCAP_WORDNET", raising=False)
    monkeypatch.setattr(wordnet, "SYSTEM_FOLDERS", ())
    monkeypatch.setattr(nltk.data, "path", [str(data), str(tmp_path)])
    monkeypatch.setattr(nltk, "download", nltk.downloader.Downloader(index.as_uri(), str(data)).download)
    return index


def test_a_failed_download_leaves_meteor_without_synonyms(nltk_index, capfd):
    stages = []
    assert wordnet.load_wordnet(lambda stage, *_: stages.append(stage), never_cancelled) is None
    assert "Downloading WordNet" in stages
    assert capfd.readouterr() == ("", "")


def test_nltks_own_zip_is_read(nltk_index):
    corpora = nltk_index.parent / "nltk_data" / "corpora"
    corpora.mkdir()
    files = {
        name: "" for kind in ("adj", "adv", "noun", "verb") for name in (f"index.{kind}", f"data.{kind}", f"{kind}.exc")
    }
    files["index.noun"] = "auto n 1 0 1 0 00000000\ncar n 1 0 1 0 00000000\n"
    files["data.noun"] = "00000000 06 n 02 car 0 auto 0 000 | a vehicle\n"
    with zipfile.ZipFile(corpora / "wordnet.zip", "w") as archive:
        archive.mkdir("wordnet")
        for name, text in files.items():
            archive.writestr(f"wordnet/{name}", text)
    assert load().synsets("car")[0].lemma_names() == ["car", "auto"]


def test_a_truncated_zip_is_named(nltk_index):
    (corpora := nltk_index.parent / "nltk_data" / "corpora").mkdir()
    (corpora / "wordnet.zip").write_bytes(b"PK\x03\x04" + bytes(100))
    with pytest.raises(TbcapError, match=r"corpora.wordnet\.zip is cut short"):
        load()
