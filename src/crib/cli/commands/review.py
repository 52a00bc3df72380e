"""The command `crib review`."""

import shlex
from contextlib import nullcontext

import crib
from crib import CribError, Review
from crib._errors import printable
from crib._files import write_whole
from crib._oracle.query import OPPONENT
from crib.cli.flags import Parser
from crib.cli.main import main
from crib.cli.record_files import (
    about_file,
    check_destination,
    matching_paths,
    named_path,
    start_of,
)
from crib.cli.review.page import is_page, page
from crib.cli.review.terminal import error_lines, print_review
from crib.cli.review.wording import own_errors
from crib.cli.store import Store
from crib.cli.text import print_json, shows_symbols


def review(parser: Parser) -> int:
    """Says what each decision of a game cost, and how much of the result was the cards."""
    parser.add_argument("file", nargs="?", metavar="FILE", help="a record (default your last game)")
    parser.add_switch("--all", "list every deal and decision")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--error", type=int, metavar="N", help="show the oracle's table for one")
    instead.add_argument("--html", type=named_path, metavar="FILE", help="write a web page instead")
    parser.add_effort()
    parser.add_json()
    arguments = parser.read()
    path, *others = [None] if arguments.file is None else matching_paths(arguments.file)
    if others:
        raise CribError(f"{arguments.file} matches {1 + len(others):,} files, so name one")
    if arguments.html:
        check_destination(arguments.html, "a review", is_page)
    with about_file(path) if path else nullcontext():
        record = start_of(path) if path else _last_finished()
        reviewed = crib.review(record, effort=arguments.effort)
    if arguments.error is not None:
        return _show_error(reviewed, arguments.error, arguments.json)
    if arguments.html:
        with about_file(arguments.html):
            write_whole(arguments.html, page(reviewed))
    if arguments.json:
        print_json(reviewed.as_dict())
    elif arguments.html:
        print(f"Review: {printable(str(arguments.html))}")
    else:
        print_review(reviewed, symbols=shows_symbols(), every_deal=arguments.all)
    return 0


def _show_error(review: Review, number: int, as_json: bool) -> int:
    errors = own_errors(review)
    if not 1 <= number <= len(errors):
        known = f"its last is number {len(errors)}" if errors else "you made none"
        raise CribError(f"this review has no error {number}: {known}")
    error = errors[number - 1]
    if (command := error.command) is None:
        raise CribError(f"error {number} is in counting cards that the record does not give")
    if not as_json:
        print(*error_lines(review, error), "", sep="\n")
    if not isinstance(error.chosen, int):
        command += f" --opponent {OPPONENT}"  # as the review assumes, whatever the setting
    return main([*shlex.split(command)[1:], *["--json"] * as_json])


def _last_finished() -> str:
    saved = Store().last_finished()
    if saved is None:
        raise CribError("you have no finished game: run crib to play one, or name a record's file")
    return saved.text or ""
