"""Measures crib's speed, and prints the tables of docs/speed.md.

A figure is the median of the rounds, with the middle half of them in brackets. Ratios are taken
within each round. Another commit runs side by side if scripts/bench.py is given --against COMMIT,
or if CRIB_RELEASED names an interpreter that has it installed.
"""

import argparse
import os
import shutil
from collections import defaultdict
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from rounds import Workers
from rows import OTHER_COMMIT, PARTS


def with_spread(figures, unit, scale=1):
    def digits(figure):
        figure /= scale
        return f"{figure:,.{0 if figure >= 99.5 else 1 if figure >= 9.95 else 2}f}"

    if len(figures) < 2:
        return "".join(digits(figure) + unit for figure in figures)
    low, middle, high = map(digits, quantiles(figures, method="inclusive"))
    return f"{middle}{unit} ({low}–{high})"


def times(figures):
    units = ((" s", 1), (" ms", 1e-3), (" µs", 1e-6))
    fitting = (unit for unit in units if median(figures) >= unit[1])
    return with_spread(figures, *next(fitting, (" ns", 1e-9)))


def megabytes(figures):
    return with_spread(figures, " MB")


def ratios(above, below):
    return [one / other for one, other in zip(above, below, strict=False)]


def cells_of(row, figures, spell, other_name):
    ours, baseline, other = figures
    against = row.baseline.title if row.baseline else ""
    if row.baseline is OTHER_COMMIT:
        against, baseline, other = other_name, other, []
    ratio = ratios(ours, baseline) if row.most else ratios(baseline, ours)
    judged, target = ratio if row.baseline else ours, ""
    if row.least:
        target = f"at least {row.least}×"
    elif row.most:
        target = f"at most {row.most}×" if row.baseline else f"at most {spell([row.most])}"
    if judged and not (row.least or 0) <= median(judged) <= (row.most or float("inf")):
        target += ": **missed**"
    return {
        "job": row.title,
        "crib": spell(ours),
        "against": against,
        "times as fast": "" if row.most else with_spread(ratio, "×"),
        "times as long": with_spread(ratio, "×") if row.most else "",
        "target": target,
        f"{other_name} over this": with_spread(ratios(other, ours), "×"),
    }


def print_table(title, rows):
    heads = [head for head in rows[0] if any(row[head] for row in rows)]
    print(f"## {title}\n\n| {' | '.join(heads)} |\n{'|---' * len(heads)}|")
    for row in rows:
        print(f"| {' | '.join(row[head] for head in heads)} |")
    print(flush=True)


def read_arguments():
    parser = argparse.ArgumentParser(prog="bench.py", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--rounds", type=int, help="instead of each part's own number")
    parser.add_argument("--name", default="the other commit", help="for it in the tables")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - PARTS.keys():
        parser.error(f"no part is called {min(unknown)}: choose from {', '.join(PARTS)}")
    if arguments.rounds is not None and arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    arguments.other = os.environ.get("CRIB_RELEASED")
    if arguments.other and not shutil.which(arguments.other):
        parser.error(f"CRIB_RELEASED is not an interpreter: {arguments.other}")
    return arguments


def main():
    arguments, baselines = read_arguments(), defaultdict(list)
    with TemporaryDirectory() as folder:
        for part in (PARTS[name] for name in arguments.parts or PARTS):
            if not part.rows:
                continue
            rounds, table = arguments.rounds or part.rounds, []
            with Workers(Path(folder), arguments.other, part.one_core) as workers:
                measured = workers.measure(part.rows, rounds)
            for row, figures in zip(part.rows, measured, strict=True):
                spell = megabytes if part.in_megabytes else times
                table.append(cells_of(row, figures, spell, arguments.name))
                # A job with a row of its own has its time there.
                if figures.baseline and not is_a_row(row.baseline.job):
                    baselines[row.baseline.title] += figures.baseline
            print_table(part.title + (f", {rounds} rounds" if rounds > 1 else ""), table)
    if baselines:
        table = [{"baseline": title, "time": times(taken)} for title, taken in baselines.items()]
        print_table("The baselines", table)


def is_a_row(job):
    return any(row.job == job for part in PARTS.values() for row in part.rows)


main()
