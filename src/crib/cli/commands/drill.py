"""The command `crib drill`."""

import datetime
import time
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain, islice
from random import randrange

from crib import CribError, Option
from crib._checks import check_integer, check_seed
from crib._drills.answers import COUNT, KINDS, Answer, drill_figures, drills_by_kind, due_times
from crib._drills.counting import Hand, hands, overlooked
from crib._drills.puzzles import Puzzle, due_mistakes, puzzle_from, puzzles
from crib._notation.counts import read_calls
from crib._notation.tokens import NUMBERS
from crib._records.record import Record
from crib.cli import ME
from crib.cli.commands.score import phrases
from crib.cli.commands.stats import drill_table
from crib.cli.flags import Parser
from crib.cli.game.narrator import Narrator
from crib.cli.game.prompt import Prompt
from crib.cli.game.questions import QUESTIONS, Claim, Move, Onward
from crib.cli.game.screen import Screen
from crib.cli.store import Store, UnavailableError
from crib.cli.text import glued, spaced

_ROUNDS, _MOST_ROUNDS = 10, 1000
_FRESH_SEEDS = 1_000_000  # short enough to read out
_HOW_TO_CHOOSE = "Make the choice that wins most often. Type help at any prompt."
_HOW_TO_COUNT = "Type the total, or call it: fifteen two, fifteen four and a pair is six."
# By topic. Each is told when its topic begins, and after a miss.
_LESSONS = {
    "plain hands": "Use all five cards. Each set that adds up to 15 is 2, each pair is 2, and "
    "a run of three or more is 1 a card. An ace is 1, and a picture is 10.",
    "double runs": "A pair within a run makes the run twice: count both runs, and the pair.",
    "flushes": "All four cards of the hand in one suit are 4, or 5 if the starter matches. "
    "Three and the starter are nothing.",
    "nobs": "The jack of the starter's suit is 1, for his nobs. It must be in the hand.",
    "cribs": "A crib counts as a hand does, except that its flush needs all five cards.",
}
_ONE = {"flush": "the flush", "nobs": "his nobs"}


def drill(parser: Parser) -> None:
    """Deals one decision, or one hand to count, at a time, and explains each answer."""
    parser.add_choice("--kind", KINDS, "only this kind (default throw, lay and endgame in turn)")
    parser.add_switch("--mine", "your own mistakes, costliest first")
    parser.add_number("--rounds", f"positions to ask (default {_ROUNDS})", _ROUNDS)
    parser.add_number("--seed", "give everybody the same quiz")
    parser.add_scores("deal every position at these scores; a star marks the dealer")
    parser.add_switch("--plain", "no colour or symbols")
    arguments = parser.read()
    size = check_integer("--rounds", arguments.rounds, 1, _MOST_ROUNDS)
    seed = randrange(_FRESH_SEEDS) if arguments.seed is None else check_seed(arguments.seed)
    if arguments.kind == COUNT and (arguments.mine or arguments.scores is not None):
        flag = "--mine" if arguments.mine else "--scores"
        raise CribError(f"a counting drill deals hands of its own, so leave out {flag}")
    start = {}
    if (scores := arguments.scores) is not None:
        if arguments.mine:
            raise CribError("your own mistakes keep their scores, so leave out --scores")
        start = {"scores": scores, "dealer": scores.dealer}
    screen = Screen(plain=arguments.plain, pauses=True)
    store = Store()
    quiz = Quiz(screen, store)
    if arguments.kind == COUNT and arguments.seed is not None:
        title = f"A counting drill, the same for everybody with seed {seed}."
        quiz.run(title, hands(seed, None), size, _HOW_TO_COUNT)
    elif arguments.kind == COUNT:
        quiz.run("A counting drill.", hands(seed, quiz.history), size, _HOW_TO_COUNT)
    elif not arguments.mine:
        quiz.run(f"A drill against Hard, seed {seed}.", puzzles(seed, arguments.kind, start), size)
    else:
        due = due_mistakes(store.summaries(), store.answers(), arguments.kind, time.time())
        # Each is judged only when its turn comes, so nobody knows beforehand how many there are.
        games = ((one, saved.record) for one in due if (saved := store.game(one.row)))
        own = filter(None, (puzzle_from(*game, arguments.kind, seed) for game in games))
        if first := next(own, None):
            title = "A drill on your own mistakes, with the suits changed."
            quiz.run(title, chain([first], own), min(size, len(due)))
        else:
            screen.say(_why_none(store, arguments.kind))


def _why_none(store: Store, kind: str | None) -> str:
    answers = [answer for answer in store.answers() if kind in (None, answer.kind)]
    if later := [due for due in due_times(answers).values() if due > time.time()]:
        when = datetime.datetime.fromtimestamp(min(later))
        return f"None of your mistakes is due. The next comes back on {when:%Y-%m-%d at %H:%M}."
    return (
        f"Your finished games hold no clear {f'{kind} ' if kind else ''}mistake. "
        "Run crib to play one, or crib drill for other positions."
    )


class Quiz:
    def __init__(self, screen: Screen, store: Store) -> None:
        self._screen, self._store = screen, store
        self._answers: list[Answer] = []
        self._saved = 0  # how many of them the store has

    def run(
        self, title: str, puzzles: Iterable[Puzzle | Hand], size: int, how: str = _HOW_TO_CHOOSE
    ) -> None:
        """Asks as many as the person wants."""
        self._screen.say(title, "bold")
        self._screen.say(how)
        try:
            wait = None
            for number, puzzle in enumerate(islice(puzzles, size), 1):
                if wait:  # only now, so that this puzzle was found while the last was being read
                    wait()
                if isinstance(puzzle, Hand):
                    self._ask_count(puzzle, f"{number} of {size}")
                else:
                    wait = self._ask(puzzle, f"{number} of {'up to ' * bool(puzzle.mistake)}{size}")
            if wait:
                wait()
        except EOFError:
            pass
        except KeyboardInterrupt:
            print()  # ends the prompt's line
            raise
        finally:
            self._sum_up()

    def history(self) -> list[Answer]:
        """The answers of earlier drills, if the store can be read, and then this one's."""
        try:
            return self._store.answers() + self._answers[self._saved :]
        except UnavailableError:
            return self._answers

    def _ask_count(self, hand: Hand, place: str) -> None:
        self._screen.heading(f"{place}: {hand.topic}")
        earlier = [answer for answer in self._answers if answer.mistake == hand.topic]
        if not earlier or not earlier[-1].correct:
            self._screen.say(_LESSONS[hand.topic])
        question = CountQuestion(hand)
        Prompt(self._screen).ask(question)
        out = abs(sum(question.said.values()) - hand.counted.total)
        self._save(Answer(time.time(), COUNT, not out, out, False, hand.topic))
        question.tell(self._screen)

    def _ask(self, puzzle: Puzzle, place: str) -> Callable[[], object] | None:
        """At a keyboard, it returns the wait for the person to go on."""
        game, kind = puzzle.game, puzzle.kind
        record = Record(game, "You", "hard")
        narrator = Narrator(self._screen, record)
        narrator.recap(f"{place}, {kind}")
        if kind == "endgame":
            needs = (game.target - score for score in game.scores)
            self._screen.say("You need {}, and Hard needs {}.".format(*needs))
        prompt = Prompt(self._screen, narrator, lambda: setattr(record, "helped", True))
        question = QUESTIONS[game.phase](game.view(ME), narrator.opponent)
        cards = prompt.ask(question)
        assert not isinstance(cards, int)  # no puzzle is a count
        choice = puzzle.choice(cards)
        chosen, best, cost = choice.chosen, choice.best, choice.cost
        self._save(Answer(time.time(), kind, chosen.tied, cost, record.helped, puzzle.mistake))
        self._screen.say()
        if chosen.tied:
            praise = "With help" if record.helped else "Right"
            verdict = f"{praise}: {_named(chosen)} wins {chosen.win:.1%} of games."
        else:
            verdict = (
                f"A {choice.grade}: {_named(chosen)} takes {cost:.1%} off your chance of winning. "
                f"Best is {_named(best)}, at {best.win:.1%}."
            )
        self._screen.say(verdict, "bold")
        self._screen.say(choice.reason())
        pause = Onward(question.view, question.opponent)
        pause.help = "Press Enter to go on. Advice now does not count as help."
        pause.cards, pause.has_oracle = cards, True
        return (lambda: prompt.ask(pause)) if self._screen.has_keyboard else None

    def _save(self, answer: Answer) -> None:
        was_saved = self._saved == len(self._answers)
        self._answers.append(answer)
        try:
            self._store.add_answers(self._answers[self._saved :])
            self._saved = len(self._answers)
        except UnavailableError as error:
            if was_saved:
                self._screen.quote(f"You can go on, but your answers are not being saved: {error}.")

    def _sum_up(self) -> None:
        if not self._answers:
            return
        say, total = self._screen.say, drill_figures(self._answers)
        self._screen.heading("Summary")
        for line in drill_table(drills_by_kind(self._answers), recent=False):
            say(line)
        helped = f", and {total['helped']} more with help" * bool(total["helped"])
        say()
        result = f"{total['correct']} of {total['answers']} right{helped}."
        say(result if total["answers"] else "Every answer had help.", "bold")
        is_saved = self._saved == len(self._answers)
        say("Run crib stats to see your progress." if is_saved else "Not every answer is saved.")


class CountQuestion(Claim):
    """A claim with no game around it. `said` is then the points called for each kind."""

    def __init__(self, hand: Hand) -> None:
        self._counted = hand.counted
        self.help = f"{Claim.help} {_LESSONS[hand.topic]}"
        self.said: dict[str, int] = {}

    def situation(self) -> list[str]:
        counted = self._counted
        cards = f"{'Crib' if counted.crib else 'Hand'}: {spaced(counted.hand, gap=2)}"
        return [f"{cards}    {glued(f'Starter: {counted.starter}')}"]

    def read(self, line: str) -> Move | None:
        if (points := super().read(line)) is not None:
            self.said = read_calls(line)
        return points

    def tell(self, screen: Screen) -> None:
        screen.say()
        screen.say(self._verdict(), "bold")
        screen.rows(phrases(self._counted.calls))

    def _verdict(self) -> str:
        total, claimed = self._counted.total, sum(self.said.values())
        truth = str(total) if total else 'nothing, which players call "nineteen"'
        if claimed == total:
            return f"Right: {truth}."
        if claimed > total:
            return f"You said {claimed}, which is {claimed - total} too many. It is {truth}."
        ways = " or ".join(map(_calls_named, overlooked(self._counted, self.said)))
        # A bare total does not tell which calls were seen.
        guess = f": {'perhaps ' * ('' in self.said)}{ways}" if ways and claimed else ""
        return f"It is {total}. You said {claimed}, and missed {total - claimed}{guess}."


def _calls_named(calls: Counter[str]) -> str:
    return " and ".join(
        _ONE.get(kind, f"a {kind}") if number == 1 else f"{NUMBERS[number]} {kind}s"
        for kind, number in calls.items()
    )


def _named(option: Option) -> str:
    return glued(spaced(option.cards))
