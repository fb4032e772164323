"""`tbcap review --browser`."""

import asyncio
import json
import re
import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.tui.browser.server import PrintServer
from tests.support import DEMO_PDF, PASSING
from tests.terminal import TBCAP, spawn
from tests.tui.driver import running


@pytest.fixture
def server(project):
    import_paths(project, [DEMO_PDF])
    with PrintServer(project, 0) as serving:
        yield serving


def ask(address, path="", method="GET", **headers):
    url = urlsplit(address)
    connection = HTTPConnection(url.netloc, timeout=60)
    try:
        connection.request(method, path if path.startswith("/") else url.path + path, headers=headers)
        reply = connection.getresponse()
        return reply.status, reply.read()
    finally:
        connection.close()


def test_the_page_needs_its_token_and_its_own_host_and_only_reads(server):
    assert ask(server.address)[0] == ask(server.address, Host="localhost:9000")[0] == 200
    assert [ask(server.address, path)[0] for path in ("/", "/wrong/", "/%C3%A9/scene/0", "/print/0/1000")] == [403] * 4
    assert [ask(server.address, Host=host)[0] for host in ("example.org", "localhost.example.org")] == [403] * 2
    assert ask(server.address, method="POST")[0] == 405
    assert [ask(server.address, path)[0] for path in ("print/7/1000", "../server.py", "server.py")] == [404] * 3


async def test_the_scene_is_that_of_the_screen_on_top(project, server):
    def scene():
        found = json.loads(ask(server.address, "scene/0")[1])
        return found["title"], [mark["kind"] for mark in found["marks"]]

    async with running(project, at="kettles_1") as app:
        app.app.session.browser = server
        await app.press("t", "down", "right")
        assert scene() == ("kettles p2, table 1, row 2, column 2", ["cursor"])
        await app.press("?")
        assert scene()[1] == ["cursor"]
        await app.press("escape", "escape")
        assert (scene()[0], sorted(scene()[1])) == ("kettles p2, pending", ["caption", "table"])
        await app.press("R")
        assert scene()[1][-1] == "region"


async def test_a_browser_follows_the_terminal_and_zooms(project, server, browser):
    async def seen(condition):
        await asyncio.to_thread(WebDriverWait(browser, 60, 0.05).until, lambda _: condition())

    def width(selector):
        return browser.execute_script("return document.querySelector(arguments[0])?.offsetWidth", selector)

    browser.set_window_size(390, 800)
    browser.get(server.address)
    async with running(project, at="kettles_1") as app:
        app.app.session.browser = server
        await app.press("t", "down")
        await seen(lambda: "row 2, column 1" in browser.title and width(".cursor"))
        fitted = width("img")
        assert width("body") == browser.execute_script("return document.documentElement.scrollWidth")
        browser.find_element(By.TAG_NAME, "main").send_keys("++")
        await seen(lambda: width("img") == 2 * fitted)
        await app.press("escape", "j", [PASSING], "enter")
        await seen(lambda: "no picture" in browser.find_element(By.ID, "notice").text)


def test_the_command_prints_its_address_and_the_page_ends_with_the_app(project):
    command = [*TBCAP, "review", "--db", project.db.path, "--browser", "--port"]
    with spawn([*command, 0], SSH_CONNECTION="1") as app:
        app.expect(r"The print is at (\S+)\s+.*ssh -N -L (\d+):127\.0\.0\.1:\2 ")
        address, port = app.match.groups()
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{22}/", address)
        app.expect("accept")
        assert "pending" in json.loads(ask(address, "scene/1")[1])["title"]
        with spawn([*command, port]) as second:
            assert second.read().strip().startswith(f"Error: Port {port} is taken")
        app.send("q")
        app.read()
    assert app.exitstatus == 0
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", int(port)))
