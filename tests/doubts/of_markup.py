"""Pages of markup, and printed pages as their markup finds them."""

from tbcap_tui.curation.intake.inspecting import inspect_paths
from tbcap_tui.witnesses.twins import witnessed
from tests.curation.twins.keyed_in import changed, jats
from tests.layout.typeset import ROWS
from tests.sources.markup.papers import grid, page_of
from tests.sources.pdf.printer import pdf, prose, table

MATRIX = (
    "<mml:math><mml:mtable>"
    + "<mml:mtr><mml:mtd><mml:mn>1</mml:mn></mml:mtd></mml:mtr>" * 2
    + "</mml:mtable></mml:math>"
)
PICTURE = '<inline-graphic xlink:href="pot.png"/>'


def _cells(cell="24"):
    return grid("Pan|Width", f"Iron|{cell}", "Tin|20")


def _beside_markup(folder, markup, printed=None, garbled=()):
    (folder / "p.pdf").write_bytes(pdf(prose() + (printed or table())))
    ((_, own),), ((_, marked),) = (inspect_paths([path], [], 1) for path in (folder / "p.pdf", markup))
    return witnessed([own], [marked], "jats", garbled).printed[0]


def _rewritten(path, old, new):
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    return path


def picture(folder, faulty):
    return page_of('<graphic xlink:href="table.png"/>' if faulty else _cells())


def formula(folder, faulty):
    return page_of(_cells(MATRIX if faulty else "<mml:math><mml:mn>1</mml:mn></mml:math>"))


def picture_in_cell(folder, faulty):
    return page_of(_cells("24" + PICTURE * faulty))


def bad_markup(folder, faulty):
    return page_of(_cells(f"<td>{_cells() if faulty else 24}</td>"))


def formula_in_caption(folder, faulty):
    return page_of(_cells(), caption=f"Yields {MATRIX * faulty} by pan.")


def differs(folder, faulty):
    return _beside_markup(folder, jats(folder / "p.xml", changed(1, 1, "6") if faulty else ROWS))


def other_rows(folder, faulty):
    return _beside_markup(folder, jats(folder / "p.xml", ROWS[:-1] if faulty else ROWS))


def other_header(folder, faulty):
    return _beside_markup(folder, jats(folder / "p.xml", (ROWS[0][::-1], *ROWS[1:]) if faulty else ROWS))


def other_version(folder, faulty):
    return _beside_markup(folder, jats(folder / "p.xml", changed(1, 1, "6") if faulty else ROWS), garbled=[0])


def unsure_markup(folder, faulty):
    markup = _rewritten(jats(folder / "p.xml"), ROWS[1][0], ROWS[1][0] + "<inline-graphic/>" * faulty)
    return _beside_markup(folder, markup, garbled=[0])


def caption_of_markup(folder, faulty):
    return _beside_markup(folder, jats(folder / "p.xml"), table(caption="") if faulty else None)


def caption_differs(folder, faulty):
    return _beside_markup(folder, jats(folder / "p.xml", captions=["Cooling times." if faulty else "Boiling times."]))


def notes_differ(folder, faulty):
    return _beside_markup(folder, jats(folder / "p.xml", notes="Times are in seconds." * faulty))
