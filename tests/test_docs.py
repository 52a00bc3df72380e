"""Runs the examples in the README and the manual."""

import doctest
import json
import re
import subprocess
import sys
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
    if page.name == "agents.md":
        pytest.importorskip("pettingzoo")
    names = {"__name__": "__main__"}
    for example in examples(page, "python|pycon"):
        if example.startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(example, names, page.name, str(page), 0)
            runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
            assert not runner.run(test, clear_globs=False).failed
            names = test.globs
        else:
            exec(compile(example, page, "exec"), names)


def test_python_examples_pass_a_strict_type_check(tmp_path):
    pytest.importorskip("mypy")
    for page in PAGES:
        code = [
            doctest.script_from_examples(example) if example.startswith(">>>") else example
            for example in examples(page, "python|pycon")
        ]
        (tmp_path / f"{page.stem}_page.py").write_text("".join(code), encoding="utf-8")
    programs = [*tmp_path.glob("*.py"), *ROOT.glob("examples/*.py")]
    # With the project's own options, so that it shares the cache of scripts/lint.py.
    command = [sys.executable, "-m", "mypy", *programs]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_engine_answers_as_its_page_shows():
    (example,) = examples(ROOT / "docs/engine.md", "jsonl")
    lines = example.splitlines()
    assert [json.loads(answer(line)) for line in lines[::2]] == list(map(json.loads, lines[1::2]))
