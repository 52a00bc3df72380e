"""Reasons in what may be the last deal, where who goes out first decides and points do not."""

from collections.abc import Sequence

from crib._cards import Card
from crib._oracle.chances import Value
from crib._oracle.reasons import any_of, percent, spelt
from crib._oracle.results import Against

# A seat that needs no more than this often goes out before the crib is counted.
ENDGAME_POINTS = 15
# One card in reply to the lead, and the dealer's sure point for a go, give about this much.
_OFF_THE_LEAD = 4
_WORTH_SAYING = 0.005
_USUALLY = 0.8


def is_last_deal(needs: tuple[int, int] | None) -> bool:
    return needs is not None and min(needs) <= ENDGAME_POINTS


def throw_reason(
    kept: Sequence[Card],
    pegs_out: tuple[float, float] | None,
    leads: Sequence[int] | None,
    at_least: Sequence[float],
    needs: tuple[int, int],
) -> str:
    """`leads` are the ranks that a dealer's keep can score on."""
    said = _who_pegs_out(pegs_out)
    if leads and needs[0] <= _OFF_THE_LEAD:
        said.append(f"you can score on a lead of {any_of(leads)}")
    if _is_hand_counted(pegs_out):
        enough, needed = sum(at_least[needs[0] :][:1]), f"the {needs[0]} that you need"
        if enough >= _USUALLY:
            often = "with any starter" if enough == 1 else f"{percent(enough)} of the time"
            said.append(f"your hand has {needed} {often}")
        else:
            usual = max(points for points, chance in enumerate(at_least) if chance >= _USUALLY)
            often = f"{needed} {percent(enough)} of the time" if enough else f"never {needed}"
            said.append(f"your hand usually has {usual} or more, and {often}")
    return f"Keeping {spelt(kept)}, {'; '.join(said)}."


def lay_reasons(value: Value, against: Sequence[Against], show: int, needs: int) -> list[str]:
    """`needs` is what is left once the card is laid."""
    said = _who_pegs_out(value.pegs_out)
    if _is_hand_counted(value.pegs_out):
        outcome = "is enough" if show >= needs else f"leaves you {needs - show} short"
        said.append(f"your hand of {show} {outcome}")
    sentences = [f"After it {'; '.join(said)}."]
    beaten = [one for one in against if one.win < 0.5]
    if value.win == 1:
        sentences.append("The win is certain.")
    elif 0 < len(beaten) < len(against):
        loses = "loses" if all(one.win < _WORTH_SAYING for one in beaten) else "mostly loses"
        often = percent(sum(one.chance for one in beaten))
        ranks = any_of(one.rank for one in beaten)
        sentences.append(f"It {loses} if their last card is {ranks} ({often}).")
    return sentences


def _who_pegs_out(pegs_out: tuple[float, float] | None) -> list[str]:
    return [
        f"{who} peg out {percent(chance)} of the time"
        for who, chance in zip(("you", "they"), pegs_out or (), strict=False)
        if chance >= _WORTH_SAYING
    ]


def _is_hand_counted(pegs_out: tuple[float, float] | None) -> bool:
    return sum(pegs_out or ()) < _USUALLY
