"""Makes the README's screenshot: a doubt about a character in a made-up PDF, beside its print.

python -m tests.tui.screenshot
"""

import asyncio
import re
import tempfile
from pathlib import Path

from tests.sources.pdf.printer import pdf, prose, table
from tests.sources.pdf.test_signs import Drawn, shown
from tests.support import new_project
from tests.tui.driver import running
from tests.tui.test_print import drawn

TARGET = Path(__file__).parents[2] / "docs" / "screenshot.svg"
ROWS = (
    ("Kettle", "Time", "Volume", "Power"),
    ("Copper", "", "1.5", "2200"),
    ("Steel", "305", "2.0", "2000"),
    ("Glass", "198", "1.2", "1800"),
    ("Enamel", "264", "1.7", "2000"),
)
# A slanted cross, which its font claims to be a 4.
CROSS = Drawn({"!": "60 w 80 0 m 400 520 l S 80 440 m 520 160 l S"}, "4")


async def main(folder):
    content = prose() + table(ROWS) + shown(("212", "plain"), ("!", "own"))
    (folder / "kettles.pdf").write_bytes(pdf(content, fonts={"own": CROSS}))
    with new_project(folder / "demo.db", sources=[folder / "kettles.pdf"]) as project:
        async with running(project, size=(110, 22)) as app:
            await app.press("t")
            await drawn(app)
            drawing = app.app.export_screenshot(title="tbcap")
    # Without its web fonts, the picture fetches nothing.
    drawing = re.sub(r"\s*@font-face \{.*?\}", "", drawing, flags=re.DOTALL)
    TARGET.write_text(drawing.replace("<svg ", '<svg xml:space="preserve" ', 1), "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
