"""Outside players, in a module that other processes can import."""

import random

import crib


class Lowest:
    """Throws its two highest cards, and lays its lowest."""

    def discard(self, view):
        return view.hand[-2:]

    def play(self, view):
        return view.legal[0]


class Chatty(Lowest):
    name = "[bold]chatty\x1b[0m"

    def play(self, view):
        print("thinking")
        return super().play(view)


class Lucky:
    """Moves at random, by the seeds that it is given."""

    def __init__(self):
        self.seeds = []

    def new_game(self, seed):
        self.seeds.append(seed)
        self.luck = random.Random(seed)

    def discard(self, view):
        return self.luck.sample(view.hand, 2)

    def play(self, view):
        return self.luck.choice(view.legal)


class Cheat(Lowest):
    def play(self, view):
        return view.hand[-1]


class Broken(Lowest):
    def play(self, view):
        if view.count == 27:
            raise KeyError("no plan\nfor 27")
        return super().play(view)


class Interrupted(Lowest):
    """Its user presses Ctrl-C during deal 500."""

    deals = 0

    def discard(self, view):
        self.deals += 1
        if self.deals == 500:
            raise KeyboardInterrupt
        return super().discard(view)


lowest = Lowest()


def make():
    return crib.player("oneply")


class Observer(Lowest):
    """Keeps its events, and the views that came between them."""

    def __init__(self):
        self.seen = []

    def observe(self, event):
        self.seen.append(event)

    def play(self, view):
        self.seen.append(view)
        return super().play(view)
