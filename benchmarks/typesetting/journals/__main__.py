"""python -m benchmarks.typesetting.journals JATS.zip FOLDER FIRST ARTICLES [browser|latex|office]

Typesets real articles' tables in random styles: with WeasyPrint, pdfLaTeX or LibreOffice. Writes FOLDER/pdf, and the
answers to FOLDER/articles.json.
"""

import json
import shutil
import sys
import zipfile
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from lxml import etree

from benchmarks.typesetting.journals.articles import paragraphs_of, tables_of


def main(bundle: Path, folder: Path, first: int, count: int, name: str = "browser") -> None:
    engine = import_module(f"{__package__}.{name}")  # only the one that is asked for has to be installed
    (folder / "pdf").mkdir(parents=True, exist_ok=True)
    parser, articles = etree.XMLParser(resolve_entities=False, recover=True, no_network=True), {}
    with zipfile.ZipFile(bundle) as members, TemporaryDirectory() as scratch:
        for seed, member in list(enumerate(sorted(members.namelist())))[first : first + count]:
            root, target = etree.fromstring(members.read(member), parser), Path(scratch, f"set{seed}.pdf")
            tables = list(filter(getattr(engine, "can_set", None), tables_of(root)))
            if tables and engine.typeset(tables, paragraphs_of(root), Random(seed), target):
                shutil.copy(target, folder / "pdf")
                articles[target.stem] = {"sealed": False, "tables": [t.answer(n) for n, t in enumerate(tables, 1)]}
            elif tables:
                print(f"{member}: did not typeset", file=sys.stderr)
    (folder / "articles.json").write_text(json.dumps(articles, ensure_ascii=False), "utf-8")


if len(sys.argv) not in (5, 6):
    sys.exit(__doc__)
main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]), int(sys.argv[4]), *sys.argv[5:])
