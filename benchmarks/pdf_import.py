"""python -m benchmarks.pdf_import FOLDER [PYTHON]

The CPU time of importing a folder of PDFs, against PDFium giving each page's text, and against other table readers.
Each runs as a process of its own, on one core, start-up included. PYTHON is an interpreter that has camelot-py,
pdfplumber and pymupdf4llm.
"""

import os
import sys
import tempfile
from pathlib import Path

from benchmarks.measuring import cpu_seconds
from tests.terminal import TBCAP

RUNS = 3  # of the import and the limit, in turn; the best counts
EACH = "import sys, {module}\nfor path in sys.argv[1:]:\n    {work}"
LIMIT = EACH.format(
    module="pypdfium2", work="[page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]"
)
OTHERS = {
    "camelot": "camelot.read_pdf(path, pages='all', flavor='network')",
    "pdfplumber": "[(page.extract_tables(), page.close()) for page in pdfplumber.open(path).pages]",
    "pymupdf4llm": "pymupdf4llm.to_markdown(path)",
}


def main(folder, python=None):
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    files = sorted(Path(folder).glob("*.pdf"))
    runs = []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as scratch:
            project = Path(scratch, "p.db")
            own = cpu_seconds(*TBCAP, "import", folder, "--db", project)
            size = project.stat().st_size / sum(file.stat().st_size for file in files)
        runs.append((own, cpu_seconds(sys.executable, "-c", LIMIT, *files)))
    own, limit = map(min, zip(*runs, strict=True))
    print(f"import: {own:.1f} s, and a project of {size:.2f} times the PDFs' size", flush=True)
    print(f"the limit: {limit:.1f} s; import takes {own / limit:.1f} times that", flush=True)
    for module, work in OTHERS.items() if python else ():
        seconds = cpu_seconds(python, "-c", EACH.format(module=module, work=work), *files)
        print(f"{module}: {seconds:.1f} s; import is {seconds / own:.1f} times faster", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
