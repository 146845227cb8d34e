"""The examples of the manual and of the docstrings run, and print what they say."""

import doctest
import inspect
import re
from pathlib import Path

import kingmoot
import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/reference/python.md"])
def test_a_pages_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = (ROOT / page).read_text(encoding="utf-8"), {}
    for language, code in re.findall(r"```(python|pycon)\n(.*?)```", text, re.DOTALL):
        if language == "python":
            exec(code, names)  # noqa: S102
        else:
            example = doctest.DocTestParser().get_doctest(code, names, page, page, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert runner.run(example, clear_globs=False).failed == 0
            names = example.globs
    assert "kingmoot" in names


@pytest.mark.parametrize("module", [kingmoot, kingmoot.pdn])
def test_everything_public_has_a_docstring_and_their_examples_run(module):
    failed, attempted = doctest.testmod(module)
    assert attempted > failed == 0
    for thing in (getattr(module, name) for name in module.__all__):
        members = vars(thing).items() if inspect.isclass(thing) else []
        for part in [thing, *(member for name, member in members if name[0] != "_")]:
            if inspect.isclass(part) or inspect.isroutine(part) or isinstance(part, property):
                assert part.__doc__, part
