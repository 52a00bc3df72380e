"""Runs the examples in the README and the docs, and follows their links."""

import doctest
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from crib.cli.commands.engine import answer

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def prose_of(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def anchors_in(page):
    """As GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def examples(page, language):
    fence = rf"^```(?:{language})\n(.*?)^```"
    return re.findall(fence, page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page, "python|pycon")], ids=name_of
)
def test_python_examples_run_and_print_what_they_show(page):
    """A page's examples share their names. Those with `>>>` prompts have their output checked."""
    names = {"__name__": "__main__"}
    for example in examples(page, "python|pycon"):
        if "crib.envs" in example:
            pytest.importorskip("pettingzoo")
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
    (example,) = [example for page in PAGES for example in examples(page, "jsonl")]
    lines = example.splitlines()
    assert [json.loads(answer(line)) for line in lines[::2]] == list(map(json.loads, lines[1::2]))


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    def is_sound(path, anchor):
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors_in(target))

    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page))
    assert [link for link in links if not is_sound(*link)] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [name_of(page) for page in PAGES[1:] if f"]({name_of(page)})" not in readme] == []


@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/dev/*.md")), ids=name_of)
def test_the_source_files_that_developers_are_sent_to_exist(page):
    folders = ("src", "workshop", "tests", "benches", "scripts", "fuzz", "examples")
    files = [*ROOT.glob("*"), *(file for folder in folders for file in (ROOT / folder).rglob("*"))]
    named = re.findall(r"`([\w/]+\.(?:py|pyx|pyi|pxd|pxi|h|c))`", prose_of(page))
    assert [name for name in named if not any(file.match(name) for file in files)] == []


def test_the_workflow_names_tests_that_exist():
    workflow = ROOT / ".github/workflows/wheels.yml"
    if not workflow.exists():
        pytest.skip("an sdist has no workflows")
    named = re.findall(r"\btests/\S+", workflow.read_text("utf-8"))
    assert named
    assert [path for path in named if not (ROOT / path).exists()] == []
