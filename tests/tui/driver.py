"""Drives the app through Textual's pilot, and reads its screen as text."""

import asyncio
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from tbcap_tui.curation import views
from tbcap_tui.curation.pages import page_named
from tbcap_tui.tui.app import TbcapApp
from tbcap_tui.tui.config import load_config

SMALL, WIDE = (80, 24), (160, 45)


class Driver:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def press(self, *keys):
        """All at once, as from a fast typist on a slow link. A string in a list is typed as text."""
        for key in (each for item in keys for each in (item[0] if isinstance(item, list) else [item])):
            name = _character_to_key(key) if len(key) == 1 else key
            self.app.post_message(events.Key(name, key if len(key) == 1 else " " if key == "space" else None))
        await self.settle()

    async def settle(self):
        await self.pilot.pause()
        await self.app.keys.idle()
        await self.pilot.pause()

    async def until(self, condition, seconds=240):
        async with asyncio.timeout(seconds):
            while not condition():
                await asyncio.sleep(0.05)
        await self.settle()

    async def background_done(self):
        await self.until(lambda: not self.app.session.jobs.words and not self.app.session.generation.waiting)

    @property
    def lines(self):
        return [strip.text.rstrip() for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def page(self):
        return self.app.session.desk.page

    def place_of(self, text):
        return next((line.index(text), y) for y, line in enumerate(self.lines) if text in line)


@asynccontextmanager
async def running(project, at=None, size=SMALL):
    if at:
        project.remember("page", str(page_named(project, at).id))
    app = TbcapApp(project, views.saved_view(project), load_config())
    async with app.run_test(size=size) as pilot:
        driver = Driver(app, pilot)
        await driver.settle()
        yield driver
