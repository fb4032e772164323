"""python -m benchmarks.typesetting.jats_corpus JATS.zip

Reads every article, and prints the time against lxml's alone, and how many pages have each kind of doubt.
"""

import json
import sys
import zipfile
from collections import Counter
from pathlib import PurePath
from time import process_time

from lxml import etree

from tbcap_tui.paper.doubts import doubts_of
from tbcap_tui.paper.sentences import split_sentences
from tbcap_tui.sources.jats.reader import read_article


def main(bundle):
    split_sentences("This loads the splitter.")
    parser, seconds, counts = etree.XMLParser(resolve_entities=False, no_network=True), Counter(), Counter()
    with zipfile.ZipFile(bundle) as members:
        for name in members.namelist():
            data, start = members.read(name), process_time()
            etree.fromstring(data, parser)
            parsed = process_time()
            pages = read_article(data, name, PurePath(name).stem).pages
            seconds.update(lxml=parsed - start, reader=process_time() - parsed)
            for kinds in ({doubt.kind for doubt in doubts_of(page)} for page in pages):
                counts.update(["pages", *(kinds or ["no_doubt"])])
            counts.update(articles=1, cited=sum(bool(page.cited.mentions) for page in pages))
    print(json.dumps({**counts, **{f"{name}_seconds": round(value, 1) for name, value in seconds.items()}}))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
