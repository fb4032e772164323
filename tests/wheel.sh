#!/usr/bin/env bash
# Builds a wheel, installs it outside the checkout, and runs the whole job with it.
set -euo pipefail
checkout="$(cd "$(dirname "$0")/.." && pwd)"
python="$checkout/.venv/bin/python"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT
cd "$work"

# From a copy, so that nothing left in build/ by an earlier build gets into the wheel.
mkdir source
cp -R "$checkout"/{pyproject.toml,README.md,LICENSE,tbcap_tui,db} source
"$python" -m pip wheel --quiet --no-deps --wheel-dir dist ./source
rm -rf source

# The dependencies are borrowed from .venv. A plain path runs none of its hooks, so the checkout stays out of reach.
"$python" -m venv --without-pip env
site() { "$1" -c 'import sysconfig; print(sysconfig.get_path("purelib"))'; }
"$python" -m pip --python env/bin/python install --quiet --no-deps dist/*.whl
site "$python" >"$(site env/bin/python)/dependencies.pth"
export PATH="$work/env/bin:$PATH" TBCAP_CURATOR=tester
unset TBCAP_DB
package="$(python -c 'import tbcap_tui; print(tbcap_tui.__path__[0])')"
[[ "$package" == */env/* && -f "$package/record.schema.json" ]]

tbcap import "$package/demo/pages.zip"
python - <<'END'
from pathlib import Path

import pexpect

from tbcap_tui.store.database import SCHEMA_VERSION, Database
from tbcap_tui.store.migrations import migrate

app = pexpect.spawn("tbcap", encoding="utf-8", timeout=120)
app.expect("pending")
app.send("lbag")
app.expect("ROUGE-1")
app.send("q")
app.expect(pexpect.EOF)

migrated = Database(Path("migrated.db"))
migrate(migrated.connect)
assert migrated.version() == SCHEMA_VERSION
END
tbcap accept --passing
tbcap generate --recipe paper-t5 --model google-t5/t5-small --limit 1
tbcap export curated.json
tbcap publish dataset
grep -q '"recipe": "paper-t5"' curated.json
echo "The wheel runs the whole job."
