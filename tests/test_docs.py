"""Runs the examples in the README and the manual."""

import doctest
import json
import re
from pathlib import Path

import pytest

from crib.cli.engine_queries import answer

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def examples(page, language):
    fence = rf"^```(?:{language})\n(.*?)^```"
    return re.findall(fence, page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page, "python|pycon")], ids=lambda page: page.name
)
def test_python_examples_run_and_print_what_they_show(page):
    """A page's examples share their names. Those with `>>>` prompts have their output checked."""
    names = {"__name__": "__main__"}
    for example in examples(page, "python|pycon"):
        if example.startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(example, names, page.name, str(page), 0)
            runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
            assert not runner.run(test, clear_globs=False).failed
            names = test.globs
        else:
            exec(compile(example, page, "exec"), names)


def test_the_engine_answers_as_its_page_shows():
    (example,) = examples(ROOT / "docs/engine.md", "jsonl")
    lines = example.splitlines()
    assert [json.loads(answer(line)) for line in lines[::2]] == list(map(json.loads, lines[1::2]))
