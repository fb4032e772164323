import pytest

from tbcap_tui.captioning.inputs.evidence import Evidence


@pytest.fixture
def evidence():
    page = (
        "Table 10 lists the bridges that we left out.",
        "Deflection is measured at the middle of each span, under a load of 40 kN.",
        "Table 1 gives the deflection of each bridge.",
        "The weather was poor.",
        "Aldwater is the oldest bridge, and Brindle the newest.",
    )
    return Evidence(
        rows=(("Bridge", "Span (m)", "Deflection"), ("Aldwater", "31.5", "4.2 ± 0.1"), ("Brindle", "1,200", "3e-2")),
        label="Table 1",
        first_sentence="Deflection of two footbridges.",
        page_sentences=page,
        paper_sentences=("We survey old footbridges.", *page, "Span is the distance between the two bearings."),
        mentions=(page[2],),
    )


class MemoryCache(dict):
    put = dict.__setitem__


@pytest.fixture
def cache():
    return MemoryCache()
