import zipfile
from importlib.resources import files

from tbcap_tui.paper.reading import check_filters
from tbcap_tui.sources.docbank.parsing import parse_tokens
from tests.layout.typeset import doubts_in, read_page


def test_the_demo_shows_each_kind_of_page():
    with files("tbcap_tui.demo").joinpath("pages.zip").open("rb") as stream, zipfile.ZipFile(stream) as archive:
        readings = {
            name.partition(".gz_")[2][:-4]: read_page(parse_tokens(archive.read(name))) for name in archive.namelist()
        }
    failed = {
        name: [name for name, verdict in check_filters(reading).items() if not verdict.passed]
        for name, reading in readings.items()
        if reading.tables
    }
    assert failed == {
        "tides_1": [],
        "tides_2": [],
        "tides_3": ["three_sentences"],
        "tides_4": ["single_table"],
        "sourdough_1": ["one_column"],
        "sourdough_2": ["one_column", "single_table"],
        **{f"lichens_{page}": [] for page in range(4)},
    }
    assert [name for name, reading in readings.items() if doubts_in(reading)] == ["lichens_3"]
    assert [name for name, reading in readings.items() if any(t.continued for t in reading.tables)] == ["lichens_2"]
    assert readings["tides_2"].tables[0].rows[-1] == ("Hybrid", "6.2 ± 0.3", "0.1", "10.4 ± 0.4", "−0.3", "10^{−4}")
    assert any("height of the water at time t" in sentence for sentence in readings["tides_0"].sentences)
