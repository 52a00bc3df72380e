"""The command `crib score`."""

from crib._cards import without_suits
from crib._scoring import count_as_written
from crib.cli.calls import phrases
from crib.cli.flags import Parser
from crib.cli.text import columns, print_json, print_wrapped, spaced


def score(parser: Parser) -> None:
    """Counts a hand or a crib, call by call."""
    parser.add_cards("5H 5C 5S JD, then the starter")
    parser.add_starter()
    parser.add_switch("--crib", "count it as a crib")
    parser.add_json()
    arguments = parser.read()
    written = " ".join(arguments.cards)
    counted, assumed = count_as_written(written, arguments.starter, arguments.crib)
    if arguments.json:
        print_json(counted.as_dict())
        return
    kind = "Crib" if counted.crib else "Hand"
    print(without_suits(f"{kind} {spaced(counted.hand)}, starter {counted.starter}", assumed))
    rows = []
    for call, cards in phrases(counted.calls):
        # Which jack is his nobs hangs on the starter's suit.
        is_open = "nobs" in call and counted.starter in assumed
        rows.append((call, without_suits(cards, counted.hand if is_open else assumed)))
    for line in columns(rows, "<<") if rows else ():
        print(f"  {line}")
    print_wrapped(f"Total: {counted.total}", *counted.notes)
