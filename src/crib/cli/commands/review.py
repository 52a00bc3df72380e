"""Says what each decision of a game cost, and how much of the result was the cards."""

from argparse import ArgumentParser, Namespace
from contextlib import nullcontext

import crib
from crib import CribError
from crib._characters import printable
from crib._files import write_whole
from crib.cli.flags import add_effort, add_json
from crib.cli.record_files import (
    about_file,
    check_destination,
    matching_path,
    named_path,
    start_of,
)
from crib.cli.review.page import is_page, page
from crib.cli.review.terminal import print_review
from crib.cli.store import Store
from crib.cli.text import print_json, shows_symbols


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        type=matching_path,
        metavar="FILE",
        help="a game's record (default your last)",
    )
    parser.add_argument("--all", action="store_true", help="list every deal and decision")
    parser.add_argument("--html", type=named_path, metavar="FILE", help="write a web page instead")
    add_effort(parser)
    add_json(parser)


def run(arguments: Namespace) -> int:
    if arguments.html:
        check_destination(arguments.html, "a review", is_page)
    with about_file(arguments.file) if arguments.file else nullcontext():
        record = start_of(arguments.file) if arguments.file else _last_finished()
        review = crib.review(record, effort=arguments.effort)
    if arguments.html:
        with about_file(arguments.html):
            write_whole(arguments.html, page(review, record))
    if arguments.json:
        print_json(review.as_dict())
    elif arguments.html:
        print(f"Review: {printable(str(arguments.html))}")
    else:
        print_review(review, symbols=shows_symbols(), every_deal=arguments.all)
    return 0


def _last_finished() -> str:
    with Store() as store:
        saved = store.last_finished()
    if saved is None:
        raise CribError("you have no finished game: run crib to play one, or name a record's file")
    return saved.text or ""
