"""Runs the Python in the manual.

The `pycon` blocks of a page are one session, whose results must be as shown. Each `python` block is a script, which is
run on the R-pentomino. If a `text` block comes next, that is what the script must print.
"""

import doctest
import re
from pathlib import Path

import pytest
from programs import ROOT, lifefield_output

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def blocks_of(page):
    return BLOCK.findall(page.read_text("utf-8"))


def sessions():
    for page in PAGES:
        session = "\n".join(text for language, text in blocks_of(page) if language == "pycon")
        if session:
            yield pytest.param(session, id=page.name)


def scripts():
    for page in PAGES:
        blocks = [*blocks_of(page), ("", "")]
        for number, ((language, text), (next_language, next_text)) in enumerate(zip(blocks, blocks[1:])):
            if language == "python":
                yield pytest.param(text, next_text if next_language == "text" else None, id=f"{page.name}-{number}")


@pytest.mark.parametrize("session", list(sessions()))
def test_a_session_gives_the_results_shown(session):
    results = doctest.DocTestRunner(verbose=False).run(doctest.DocTestParser().get_doctest(session, {}, "", None, 0))
    assert results.attempted > 0
    assert results.failed == 0


@pytest.mark.parametrize(("script", "shown"), list(scripts()))
def test_a_script_runs_and_prints_what_is_shown(script, shown):
    Path("example.py").write_text(script, "utf-8")
    printed = lifefield_output("script", "example.py", "r-pentomino")
    if shown is not None:
        assert printed == shown
