import io
import unicodedata
import zipfile

import pytest
from PIL import Image

from tbcap_tui.errors import TbcapError
from tbcap_tui.sources.docbank.parsing import MOST_PAGE_BYTES
from tbcap_tui.sources.docbank.pictures import Pictures
from tbcap_tui.sources.listing import list_files
from tests.support import PAGES, PASSING, write_zip

MEMBERS = {
    "deep/er/one.TXT": b"1",
    unicodedata.normalize("NFD", "my café/déjà vu.txt"): b"2",
    "__MACOSX/deep/._one.TXT": b"\0",
    "deep/._two.txt": b"\0",
    "README.md": b"Hello",
}


def contents(*paths):
    with list_files(paths) as listing:
        return {file.name: file.read() for file in listing.files}, listing.problems


def test_a_zip_and_a_folder_give_the_same_pages(tmp_path):
    archive = write_zip(tmp_path / "PAGES.ZIP", MEMBERS)
    zipfile.ZipFile(archive).extractall(tmp_path / "folder")
    assert contents(archive) == contents(tmp_path / "folder") == ({"one": b"1", "déjà vu": b"2"}, [])


def test_a_path_in_a_zip_is_never_written_to(tmp_path):
    (tmp_path / "in").mkdir()
    archive = write_zip(tmp_path / "in" / "z.zip", {"../out.txt": b"1"})
    assert contents(archive) == ({"out": b"1"}, [])
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["in", "z.zip"]


@pytest.mark.parametrize(
    ("name", "cause"), [("cut.zip", "truncated"), ("images.zip.003", "one part of a split zip"), ("pages.z01", "split")]
)
def test_part_of_a_zip_is_named_and_the_rest_goes_on(tmp_path, name, cause):
    whole = write_zip(tmp_path / "whole.zip", {"one.txt": PAGES[PASSING]})
    (tmp_path / name).write_bytes(whole.read_bytes()[:-200])
    found, (problem,) = contents(tmp_path / name, whole)
    assert list(found) == ["one"]
    assert name in problem
    assert cause in problem


def test_missing_and_empty_paths_are_problems(tmp_path):
    _, (missing, empty) = contents(tmp_path / "nothing.txt", tmp_path)
    assert "No such file" in missing
    assert "holds no page file" in empty


def test_a_huge_member_is_refused_without_being_opened(tmp_path, monkeypatch):
    archive = write_zip(tmp_path / "z.zip", {"huge.txt": bytes(MOST_PAGE_BYTES + 1)})
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(TbcapError, match=r"huge\.txt: larger than the limit"):
        contents(archive)


def test_a_member_that_lies_about_its_size_is_refused(tmp_path):
    with list_files([write_zip(tmp_path / "z.zip", {"liar.txt": bytes(100_000)})]) as listing:
        listing.files[0].member.file_size = 10
        with pytest.raises(TbcapError, match="cannot be read from the zip"):
            listing.files[0].read()


@pytest.fixture
def jpeg():
    out = io.BytesIO()
    Image.effect_noise((60, 80), 50).save(out, "JPEG")
    return out.getvalue()


@pytest.mark.parametrize("named", ["whole.zip", "unpacked", "parts/img.zip.002", "parts/img.zip", "parts"])
def test_pictures_are_found_in_folders_zips_and_parts(tmp_path, jpeg, named):
    archive = write_zip(tmp_path / "whole.zip", {f"img/page{n}_ori.jpg": jpeg for n in range(4)})
    zipfile.ZipFile(archive).extractall(tmp_path / "unpacked")
    data = archive.read_bytes()
    (tmp_path / "parts").mkdir()
    for number, start in enumerate(range(0, len(data), len(data) // 10 + 1), 1):
        (tmp_path / "parts" / f"img.zip.{number:03}").write_bytes(data[start : start + len(data) // 10 + 1])
    pictures = Pictures(tmp_path / named)
    assert [pictures.read(f"page{n}") for n in range(5)] == [jpeg] * 4 + [None]


def test_a_split_zip_without_its_last_part_is_explained(tmp_path, jpeg):
    (tmp_path / "img.zip.001").write_bytes(write_zip(tmp_path / "w.zip", {"a_ori.jpg": jpeg}).read_bytes()[:-100])
    with pytest.raises(TbcapError, match="needs all its parts"):
        Pictures(tmp_path / "img.zip.001")
