"""Makes the README's screenshot from the demo's pages.

python -m tests.tui.screenshot
"""

import asyncio
import re
import tempfile
from pathlib import Path

from tests.support import PASSING, SPANNING, TWO_TABLES, accept, new_project
from tests.tui.driver import running

TARGET = Path(__file__).parents[2] / "docs" / "screenshot.svg"


async def main(folder):
    with new_project(folder / "demo.db") as project:
        accept(project, PASSING, SPANNING)
        async with running(project, PASSING, (140, 36)) as app:
            await app.press("g")
            await app.background_done()
            await app.press("j", [TWO_TABLES], "enter")
            drawing = app.app.export_screenshot(title="tbcap")
    # Without its web fonts, the picture fetches nothing.
    drawing = re.sub(r"\s*@font-face \{.*?\}", "", drawing, flags=re.DOTALL)
    TARGET.write_text(drawing.replace("<svg ", '<svg xml:space="preserve" ', 1), "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
