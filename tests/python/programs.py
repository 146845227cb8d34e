"""Where the built programs are, and how the tests call them."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
KINGMOOT = Path(os.environ.get("KINGMOOT", ROOT / "target/release/kingmoot")).resolve()
LIBRARY = {"win32": "{}.dll", "darwin": "lib{}.dylib"}.get(sys.platform, "lib{}.so")
PLUGIN = KINGMOOT.with_name(LIBRARY.format("kingmoot_checkerboard"))


# Tables that the developer has built must not change what the tests see.
os.environ["KINGMOOT_TABLES"] = str(ROOT / "target/no-tables")


def run(*arguments, **options):
    command = [KINGMOOT, *map(str, arguments)]
    return subprocess.run(
        command, check=False, capture_output=True, text=True, timeout=300, **options
    )


def report(*arguments, **options):
    """The JSON of a command that must succeed."""
    result = run(*arguments, "--json", **options)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)
