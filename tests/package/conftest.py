"""These tests are of the package that is installed beside the Python that runs them."""

import json
import shutil
import subprocess
import sysconfig

import pytest


@pytest.fixture(autouse=True)
def no_tables_of_the_developer(monkeypatch, tmp_path):
    monkeypatch.setenv("KINGMOOT_TABLES", str(tmp_path / "no-tables"))


@pytest.fixture(scope="session")
def program():
    return shutil.which("kingmoot", path=sysconfig.get_path("scripts"))


@pytest.fixture
def command(program):
    """What the installed command prints, parsed if it is JSON."""

    def run(*arguments, input=None):
        text = subprocess.check_output(
            [program, *map(str, arguments)], input=input, encoding="utf-8", timeout=300
        )
        return json.loads(text) if "--json" in arguments else text

    return run
