"""Typesets the demo's made-up papers, as DocBank tokens and one PDF: python -m benchmarks.typesetting.demo"""

import os
import subprocess
import tempfile
import zipfile
from pathlib import Path

from benchmarks.typesetting.docbank_tokens import page_files

SOURCE = Path(__file__).resolve().parents[2] / "tbcap_tui" / "demo" / "source"
PAPERS = {"tides": "0000.00001", "sourdough": "0000.00002", "lichens": "0000.00003"}
ZIP_DATE = (2000, 1, 1, 0, 0, 0)


def typeset(tex: Path, folder: Path) -> Path:
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", f"-output-directory={folder}", str(tex)]
    for _ in range(3):  # longtable settles its widths on the third run
        subprocess.run(command, check=True, capture_output=True, env=os.environ | {"TEXINPUTS": f"{SOURCE}:"})
    return folder / f"{tex.stem}.pdf"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(SOURCE.parent / "pages.zip", "w") as pages:
        for name, paper in PAPERS.items():
            for number, text in enumerate(page_files(typeset(SOURCE / f"{name}.tex", Path(folder)))):
                member = zipfile.ZipInfo(f"1.tar_{paper}.gz_{name}_{number}.txt", ZIP_DATE)
                pages.writestr(member, text, zipfile.ZIP_DEFLATED)
        (SOURCE.parent / "kettles.pdf").write_bytes(typeset(SOURCE / "kettles.tex", Path(folder)).read_bytes())


if __name__ == "__main__":
    main()
