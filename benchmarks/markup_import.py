"""python -m benchmarks.markup_import JATS.zip [COPIES]

The CPU time and the peak memory of importing a zip of JATS, against lxml parsing each file. With COPIES, each article
comes so many times, under other names and DOIs.
"""

import re
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from lxml import etree

from benchmarks.measuring import MB, cpu_seconds, run
from tests.terminal import TBCAP


def multiplied(source, target, copies):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        for name in old.namelist():
            for copy in range(copies):
                data = re.sub(rb'(pub-id-type="doi">[^<]*)', rb"\1.%d" % copy, old.read(name), count=1)
                new.writestr(f"{copy}-{Path(name).name}", data)
    return target


def parsing_seconds(path):
    """Without the time to inflate the files."""
    parser, seconds = etree.XMLParser(resolve_entities=False, recover=True), 0.0
    with zipfile.ZipFile(path) as archive:
        for data in map(archive.read, archive.namelist()):
            start = time.process_time()
            etree.fromstring(data, parser)
            seconds += time.process_time() - start
    return seconds


def main(source, copies="1"):
    with tempfile.TemporaryDirectory() as scratch:
        path = multiplied(source, Path(scratch, "all.zip"), int(copies)) if int(copies) > 1 else source
        command = "import", path, "--db"
        own, limit = cpu_seconds(*TBCAP, *command, Path(scratch, "1.db"), "--workers", "1"), parsing_seconds(path)
        print(f"on one core: {own:.1f} s, which is {own / limit:.1f} times lxml's {limit:.1f} s", flush=True)
        taken, peak = run(*command, Path(scratch, "2.db"))
        size = Path(scratch, "2.db").stat().st_size / MB
        print(f"on all cores: {taken:.1f} s and {peak:.0f} MB, for a project of {size:.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
