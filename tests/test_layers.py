"""Imports point one way, as docs/dev/architecture.md draws them."""

import ast
import re
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "src"

# Lowest first. A part may import from its own insides and from the rows above it.
LIBRARY = [
    "_notebook _interrupts _pyinstaller _version",
    "_result",
    "_core _files _moved _threads",
    "_errors",
    "_checks _notation",
    "_cards _hard_model",
    "_scoring _arrays",
    "events",
    "_game",
    "_oracle",
    "_players",
    "_records _stepping",
    "_review envs",
    "_match",
    "_drills",
    "crib",
    "cli",
    "__main__",
]
CORE = ["rules", "players", "oracles solver", "hard", "evaluator", "matches"]

# All that the commands take from the library beyond its public names.
BEYOND_THE_INTERFACE = {
    # Reading what people type, and saying what is wrong with it.
    "_cards": "LONGEST_TEXT cards_like check_length name_of read_typed without_suits",
    "_checks": "EFFORT EFFORTS check_choice check_integer check_seed",
    "_errors": "described printable shown",
    "_files": "may_write write_whole",
    "_game.game": "BEST_HAND make_move",
    "_game.view": "check_lay",
    "_notation.counts": "read_calls",
    "_notation.scores": "read_scores",
    "_notation.tokens": "NUMBERS SUIT_OF tidy tokenise",
    "_scoring": "count_as_written",
    # Features that have no Python interface: drills, charts, daily games, statistics and the tutor.
    "_drills.answers": "Answer COUNT KINDS RECENT_ANSWERS drill_figures drills_by_kind due_times",
    "_drills.counting": "Hand hands overlooked",
    "_drills.puzzles": "Puzzle due_mistakes puzzle_from puzzles",
    "_oracle.chances": "mean_crib par",
    "_records.daily": (
        "Result check_daily_result daily_seed entered_result is_earlier_version read_date "
        "standings update_version"
    ),
    "_records.lines": "LARGEST_RECORD is_record",
    "_records.reader": "load_record",
    "_records.record": "Record as_text clean_name game_score",
    "_review.choices": "Choice GRADES",
    "_review.results": "balanced",
    "_review.summary": "Summary statistics_of summarise",
    # The choices and defaults of flags, and the wording of figures.
    "_core": "skunks",
    "_match.entrants": "Entrant",
    "_match.record_folder": "record_text",
    "_match.runner": "GAMES check_within",
    "_match.schedule": "MOST_GAMES",
    "_oracle.query": "CLASSIC GOAL MODELS OPPONENT SAMPLES",
    "_oracle.reasons": "is_last_deal percent points_of telling_skunk",
    "_players": "LEVELS NAMES VERSIONS computer_move",
    "crib": "_core",
}


def module_name(path):
    return ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")


def names_imported(path):
    """(module, name) for each import from crib, those in functions and for types included."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found = [(alias.name, "__name__") for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            found = [(node.module, alias.name) for alias in node.names]
        else:
            continue
        yield from (pair for pair in found if pair[0].split(".")[0] == "crib")


def library_imports():
    paths = {module_name(path): path for path in SOURCE.glob("crib/**/*.py")}
    modules = {*paths, "crib._core"}
    return {
        importer: {
            f"{module}.{name}" if f"{module}.{name}" in modules else module
            for module, name in names_imported(path)
        }
        for importer, path in paths.items()
    }


def core_imports():
    paths = [path for path in SOURCE.glob("crib/core/**/*.pxd") if path.stem != "__init__"]
    cimport = re.compile(r"^(?:from|cimport) (crib[\w.]*)", re.MULTILINE)
    return {module_name(path): {*cimport.findall(path.read_text("utf-8"))} for path in paths}


@pytest.mark.parametrize(
    ("read", "prefix", "layers"),
    [(library_imports, "crib.", LIBRARY), (core_imports, "crib.core.", CORE)],
    ids=["library", "core"],
)
def test_imports_point_one_way(read, prefix, layers):
    def part_of(module):
        return module.removeprefix(prefix).split(".")[0]

    heights = {part: height for height, row in enumerate(layers) for part in row.split()}
    imports = read()
    assert len(imports) > 20
    assert {part_of(module) for module in imports} == heights.keys() - {"_core"}
    assert [
        f"{importer} imports {module}"
        for importer, modules in imports.items()
        for module in modules
        if part_of(module) != part_of(importer)
        and heights[part_of(module)] >= heights[part_of(importer)]
    ] == []
    TopologicalSorter(imports).prepare()  # raises if modules inside one part import each other


def test_the_commands_take_exactly_these_private_names():
    taken = {
        (module.removeprefix("crib."), name)
        for path in SOURCE.glob("crib/cli/**/*.py")
        for module, name in names_imported(path)
        if re.match(r"crib\._[^_]", f"{module}.{name}")
    }
    listed = BEYOND_THE_INTERFACE.items()
    assert taken == {(module, name) for module, names in listed for name in names.split()}


def test_the_commands_reach_for_no_private_attribute():
    assert [
        f"{path.name}: {ast.unparse(node)}"
        for path in SOURCE.glob("crib/cli/**/*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute)
        and re.match(r"_(?!_|replace|asdict)", node.attr)
        and ast.unparse(node.value) not in ("self", "cls")
    ] == []


def test_the_extension_imports_nothing_from_the_library():
    paths = [SOURCE / "crib/_core.pyx", *SOURCE.glob("crib/boundary/*.pxi")]
    upward = re.compile(r"^ *(?:from crib\S* import|import crib)", re.MULTILINE)
    assert [path.name for path in paths if upward.search(path.read_text("utf-8"))] == []


@pytest.mark.parametrize("folder", ["benches", "fuzz"])
def test_programs_that_no_test_runs_import_names_that_exist(folder):
    wanted = {pair for path in (ROOT / folder).glob("*.py") for pair in names_imported(path)}
    assert wanted
    for module, name in wanted:
        if not hasattr(import_module(module), name):
            import_module(f"{module}.{name}")
