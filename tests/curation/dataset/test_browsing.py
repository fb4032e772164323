import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from lxml import html
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from tbcap_tui.curation.dataset.publishing import Splitting, publish
from tbcap_tui.curation.dataset.selecting import ExportOptions
from tbcap_tui.curation.edits import ranges
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.paper.reading import Table
from tests.support import DEMO_PDF, accept, accept_by_rule, edit, record, write_records

MARKUP = "</script><!--<script><img src=x onerror=alert(1)>$tables"


@pytest.fixture
def publish_records(empty_project, tmp_path):
    def published(*given):
        assert import_paths(empty_project, [write_records(tmp_path / "in.jsonl", *given)]).problems == []
        splits = {each["paper"]: "test" if each["paper"] == "held out" else "train" for each in given}
        publish(empty_project, tmp_path / "out", ExportOptions(), Splitting(given=splits))
        return tmp_path / "out" / "index.html"

    return published


@pytest.fixture
def served(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def texts(browser, selector):
    found = browser.execute_script(
        "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector
    )
    return [text.replace("\N{NO-BREAK SPACE}", " ") for text in found]


def box(browser, selector):
    return browser.execute_script("return document.querySelector(arguments[0]).getBoundingClientRect()", selector)


def press(browser, *keys):
    ActionChains(browser).send_keys(*keys).perform()


def wait_for(browser, count):
    WebDriverWait(browser, 10, 0.02).until(lambda _: texts(browser, "#count") == [count], count)


def test_the_introduction_counts_and_links_only_to_files_that_exist(publish_records):
    page = publish_records(
        record("a", paper="p", licence="CC BY-NC 4.0"),
        record("b", paper="p", licence="CC BY-NC 4.0"),
        record("c", paper="held out"),
    )
    about = html.parse(page).getroot().get_element_by_id("about")
    assert "3 tables from 2 papers" in about.text_content() and "forbids commercial use" in about.text_content()
    rows = [[cell.text_content() for cell in row][:3] for row in about.xpath(".//tr[td]")]
    assert rows == [["train", "2", "1"], ["test", "1", "1"], ["CC BY-NC 4.0", "2"], ["not stated", "1"]]
    links = {link for link in about.xpath(".//@href") if not link.startswith("#")}
    assert links == {"README.md", "data/train.jsonl", "data/test.jsonl"}
    assert all((page.parent / link).is_file() for link in links)


def test_text_stays_text_and_a_draft_is_no_caption(publish_records, browser):
    draft = {"recipe": MARKUP, "text": f"{MARKUP} x_{{i}}"}
    fields = {"title": MARKUP, "licence": MARKUP, "authors": [MARKUP], "notes": [MARKUP], "url": "javascript:alert(1)"}
    given = record(MARKUP, paper="p", caption=[], rows=[[MARKUP, "10^{2}"]], generated=[draft], **fields)
    browser.get(publish_records(given).as_uri())
    assert texts(browser, "article")[0].count(MARKUP) == 8
    assert texts(browser, "img, a[href^=javascript]") == []
    assert (texts(browser, "th sup"), texts(browser, ".draft sub")) == (["2"], ["i"])
    assert texts(browser, ".caption") == [" This table has no caption."]
    assert texts(browser, ".made")[0].startswith("Machine-generated draft")
    browser.find_element("css selector", ".source a").click()
    wait_for(browser, "One table of 1")


def test_search_finds_what_is_shown_and_brings_it_into_view_on_a_phone(publish_records, browser):
    filler = [[f"row {y}", *["1.00 ± 0.01"] * 8] for y in range(60)]
    rows = [["Naïve", *"abcdefgh"], *filler, ["Last", *[""] * 5, "10^{−3}", "3.5 ± 0.2", "87.65_{±1.85}"]]
    page = publish_records(record("long", paper="p", rows=rows), record("other", paper="p"))
    phone = {"width": 360, "height": 640, "deviceScaleFactor": 1, "mobile": True}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    browser.get(page.as_uri())
    for query, marked in {
        "NAIVE": "Naïve",
        "10−3": "10−3",
        "10-3": "10−3",
        "3.5+/-0.2": "3.5 ± 0.2",
        '"row 59"': "row 59",
        "sub": "",
        "87.65 ± 1.85": "87.65±1.85",
    }.items():
        press(browser, "/", query, Keys.ENTER, Keys.TAB)
        assert "".join(texts(browser, "mark")) == marked
        assert texts(browser, "#count") == ["1 matching table" if marked else "No table matches."]
    mark, head = box(browser, "mark"), box(browser, ".cells thead")
    assert 0 < mark["left"] < mark["right"] < 360
    assert box(browser, "header")["bottom"] - 1 <= head["top"] < head["bottom"] < mark["top"] < 640
    assert browser.execute_script("return document.documentElement.scrollWidth") == 360


def test_the_address_holds_the_search_split_page_and_table(publish_records, browser):
    given = [record(f"t#{n}", paper="held out" if n < 3 else "p", caption=[f"A test of k{n % 2}."]) for n in range(90)]
    browser.get(publish_records(*given).as_uri())
    steps = ["1–20 of 90 tables"]
    for selector, keys, count in (
        ("#search", "k1", "1–20 of 45 matching tables"),
        ("nav input", f"99{Keys.ENTER}", "41–45 of 45 matching tables"),
        ("nav [rel=prev]", Keys.ENTER, "21–40 of 45 matching tables"),
        ("#split", Keys.END, "1 matching table in test"),
        (".source a", Keys.ENTER, "One table of 90"),
    ):
        browser.execute_script("document.querySelector(arguments[0]).focus()", selector)
        press(browser, keys)
        wait_for(browser, count)
        browser.refresh()
        wait_for(browser, count)
        steps.append(count)
    assert browser.current_url.endswith("#table=t%231")
    for count in steps[-2::-1]:
        browser.back()
        wait_for(browser, count)
        assert browser.find_element("id", "search").get_property("value") == "k1" * ("matching" in count)
    browser.forward()
    wait_for(browser, steps[1])


def test_a_crop_loads_and_enlarges_beside_its_cells(empty_project, tmp_path, served, browser):
    import_paths(empty_project, [DEMO_PDF])
    accept_by_rule(empty_project)
    publish(empty_project, tmp_path / "out", ExportOptions(crops=True), Splitting())
    browser.set_window_size(1200, 900)
    for top in (tmp_path.as_uri(), served):
        browser.get(f"{top}/out/index.html#table=kettles_1%231")
        WebDriverWait(browser, 10, 0.02).until(
            lambda _: browser.execute_script("return document.images[0].naturalWidth")
        )
        small, cells = box(browser, "img"), box(browser, ".cells")
        browser.find_element("css selector", "figure button").send_keys(Keys.ENTER)
        assert box(browser, "img")["width"] > 1.9 * small["width"]
        assert box(browser, ".cells")["right"] == cells["right"] < box(browser, ".print")["left"]
        press(browser, Keys.ESCAPE)
        assert box(browser, "img") == small


def test_a_wide_table_leaves_room_for_its_crop(empty_project, tmp_path, browser):
    import_paths(empty_project, [DEMO_PDF])
    edit(empty_project, "kettles_1", ranges.rewrite, 1, Table(0, (("1234567.89",) * 30,) * 3, 1))
    accept(empty_project, "kettles_1")
    publish(empty_project, tmp_path / "out", ExportOptions(crops=True), Splitting())
    browser.set_window_size(1200, 800)
    browser.get((tmp_path / "out" / "index.html").as_uri())
    crop = WebDriverWait(browser, 10, 0.02).until(lambda _: box(browser, ".print img"))
    assert (crop["width"] > 200, crop["right"] < 1200) == (True, True)
