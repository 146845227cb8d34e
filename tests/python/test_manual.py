"""The manual's links lead somewhere, and its reference has every command and option."""

import re

import pytest
from programs import ROOT, run

DOCS = ROOT / "docs"
INDEX, COMMANDS = DOCS / "README.md", DOCS / "reference/commands.md"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def links(page):
    """The text, file and anchor of each link or picture that stays in the repository."""
    for text, path, anchor in re.findall(r"\[([^][]*)\]\(([^)#]*)#?([^)]*)\)", prose(page)):
        if "://" not in path:
            yield text, (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def commands(*words):
    """Each command under these words, with its options."""
    text = run(*words, "--help").stdout
    listed = re.search(r"^Commands:\n(.*?)\n\n", text, re.MULTILINE | re.DOTALL)
    if not listed:
        options = re.findall(r"^ {2,6}(?:-\w, )?(--?[\w-]+)", text, re.MULTILINE)
        yield " ".join(words), set(options) - {"--help"}
        return
    for name in re.findall(r"^  (\w+)", listed[1], re.MULTILINE):
        if name != "help":
            yield from commands(*words, name)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    broken = [
        f"{file.relative_to(ROOT)}#{anchor}"
        for _, file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_every_page_is_in_the_index_and_every_picture_on_a_page():
    assert set(DOCS.rglob("*.md")) - {file for _, file, _ in links(INDEX)} == {INDEX}
    shown = {file for page in PAGES for _, file, _ in links(page)}
    assert set((DOCS / "pictures").iterdir()) - shown == set()


def test_each_command_links_to_a_page_that_has_its_options():
    pages = {text.strip("`"): file for text, file, _ in links(COMMANDS)}
    found = dict(commands())
    assert "--dry-run" in found["tables build"], "the help was not understood"
    assert found.keys() - pages.keys() == set()
    missing = [
        f"{command} {option}"
        for command, options in found.items()
        for option in options - set(re.findall(r"--?[\w-]+", pages[command].read_text()))
    ]
    assert missing == []
