"""Splits text into cards, numbers, labels, marks and other words. It refuses nothing."""

import re

_SUITS = {"club": "♣♧", "diamond": "♦♢", "heart": "♥♡❤", "spade": "♠♤"}
SUIT_OF = {
    word: name[0].upper()
    for name, marks in _SUITS.items()
    for word in (name, f"{name}s", name[0], *marks)
}
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
_UNITS = _SMALL.split()[1:10]
NUMBERS = (*_SMALL.split(), *(f"twenty-{unit}" for unit in _UNITS), "thirty", "thirty-one")
RANK_WORDS = {
    **dict(zip(NUMBERS[2:11], "23456789T", strict=True)),
    **{"ace": "A", "deuce": "2", "trey": "3", "jack": "J", "knave": "J", "queen": "Q", "king": "K"},
}
# Unicode's playing cards have a knight between the jack and the queen.
_GLYPHS = {
    0x1F0A1 + 16 * row + column: f" {rank}{suit} "
    for row, suit in enumerate("SHDC")
    for column, rank in enumerate("A23456789TJ-QK")
    if rank != "-"
}
_TIDY = (
    dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u20e3\xad"), "")
    | {wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(map(ord, "‐‑‒–—―−"), "-")
    | dict.fromkeys(map(ord, "“”„«»"), '"')
    | dict.fromkeys(map(ord, "`‘’"), "'")
    | {ord("、"): ",", ord("。"): ".", ord("…"): "..."}
    | _GLYPHS
)

FLAGS = re.IGNORECASE | re.ASCII
RANK = "(?:10|[02-9ATJQK])"
SUIT = f"[{''.join(word for word in SUIT_OF if len(word) == 1)}]"
# Up to three syllables, from the letters of ranks and suits.
_SAYABLE = "(?:(?:[cst]h|s[ckt]|[cdhjkst])?a(?:c[kt]|s[hkt]|tc?h|[cdhst])?s?){1,3}"
_MARKS = "-,;:./\\|+&·•→><=!"
_PIECE = r""" - |-+|\d+'s\b|[a-z]+'(?:[st]|ve)\b|[^ ?*"'()\[\]{}MARKS]+|[^ ]""".replace(
    "MARKS", re.escape(_MARKS)
)

_MINE = "(?:my own|my|your|own|our)"
_OPPONENT = "(?:my |your |our |the )?(?:opp(?:onent)?|computer|other(?: player| side)?)"
_THEIRS = f"(?:their|his|her|{_OPPONENT}(?:'?s'?)?)"
_WHOSE = f"(?:the|{_MINE}|{_THEIRS}|(?:the )?dealer's) "
_IT_IS = "(?:it'?s |it is |it was )?"
_AS = "(?:(?-i:as) |i am |i'm |i was |you are |you're )?(?:the )?"
_HAS_CRIB = "(?:(?:to )?deals?|ha(?:s|ve|d) the (?:crib|box))"
_DEALS = f"(?:{_HAS_CRIB}|dealt|(?:is|are|was|were|'s|'re) (?:the )?deal(?:er|ing))"
# In `dealer played 7`, the word does not say who is writing.
_NO_VERB = "(?:'s)?(?! (?:play|la[iy]|thr[eo]w|discard|toss|cut|turn))"
_STARTER = (
    "(?:(?:turn(?:ed|s)?|flip(?:ped|s)?)(?:[- ]?(?:up|over))?|start(?:er|ing)?|cut(?:s|ting)?"
    "|(?:face[- ])?up(?![- ]?card)|showing"
    "|(?:up|top|common|community|shared|fifth|deck|start|cut|turn)[- ]?card|on (?:top|the deck))"
)
_BEFORE_STARTER = (
    rf"(?:they|he|she|we|you|{_OPPONENT}|is|was|being|(?:is|was|being|for|on) (?:the|a)"
    r"|(?-i:as|AS(?= THE)) (?:the|a|my)"
    # In `2h 3h 4h as starter` and `2 3 4 as cut 9`, it is the ace of spades.
    r"|(?-i:(?<=[^cdhs,;/-] )as)(?= \w+(?: card)?(?:$|[,;.)])))"
)
# By kind, the first that fits. A crib and a seat are labels too: any cards after them are the hand.
_LABELS = {
    "to_crib": rf"(?:to|in|into|for) (?:a |{_WHOSE})?(?:crib|box)",
    "pone": rf"{_AS}(?:pone|non[- ]?dealer){_NO_VERB}|{_IT_IS}{_THEIRS} deal"
    rf"|{_IT_IS}not {_MINE} (?:crib|box|deal)"
    rf"|(?:they|he|she|{_OPPONENT}) ?{_DEALS}|(?:the )?(?:crib|box) is (?:theirs|{_OPPONENT}'s)",
    "dealer": rf"{_AS}(?:dealer{_NO_VERB}|dealing)|{_IT_IS}{_MINE} deal|(?:i|you) {_HAS_CRIB}"
    "|(?:the )?(?:crib|box) is (?:mine|yours)",
    "crib": rf"{_IT_IS}(?:(?-i:as) (?:the|a) |{_WHOSE})?(?:crib|box)(?: is| was| of)?",
}
_PARTS = {
    "starter": f"(?:{_BEFORE_STARTER} )?{_STARTER}"
    rf"|(?:on|off|after(?= an? ))(?= (?:(?!hand|deck)\S+ ){{1,4}}{_STARTER}\b)",
    "threw": "threw|throw(?:n|s|ing)?|discard(?:ed|s|ing)?|(?:toss|pitch|dump|chuck)(?:ed|ing)?"
    "|(?:laid|lay|laying|put|gave|giving)[- ]away|(?:gave|put|sent)(?=.* (?:crib|box))|minus",
    "played": "play(?:ed)?|pegging|laid|lay",
    "hand": "hand|kept|keep(?:ing)?|hold(?:ing)?|held|dealt|cards|i have"
    "|(?:from|out of)(?: (?:a|my|your|the|this) hand| the six(?! of))?",
}
_LABELS |= {
    kind: "(?:(?:after|in|my|your|the|i was|i) ){0,2}"
    rf"(?:cards (?=pl|la|th|di))?(?:{words})(?: cards?)?(?: is| was| are| were| being| of| away)?"
    for kind, words in _PARTS.items()
}
LABELS = tuple(_LABELS)
_PHRASE = (
    "(?<![a-z])(?:"
    + "".join(f"(?P<{kind}>{words})|" for kind, words in _LABELS.items())
    + rf"(?P<number>twenty[- ](?:{'|'.join(_UNITS)})|thirty[- ]one)"
    + r"|(?P<mark>followed by|(?:that's|it's|says|said)(?= (?:a )?go))"
    + r"|(?P<word>(?:two|three|four) (?-i:10|[2-9AJQK])[ ']?(?-i:s))"
    + ")(?![a-z])(?: ?[:=])?|threw"
)

_CALL = "(?:go|pair|run|double|last|point|hole)"
_NOUN = (
    rf"(?:{_CALL}|{_STARTER}|crib|box|dealer|pone|non|hand|keep|throw|discard|toss|count|peg"
    rf"|{'|'.join(NUMBERS[11:])}|1[1-9]|[23]1)\b"
)
_LEADS_IN = "with|then|on|off|after|for|by|plus|makes|making|scores|scoring"
_HOLDS = "is|was|had|held|hold|holding|kept|keep|keeping|dealt"
_OPENS = r"[\[(\"']"
_CARD = rf"(?:(?:{RANK}{SUIT}?)+|{'|'.join(RANK_WORDS)})(?!\w)"
_HYPHENATED = rf"(?i:{RANK}{SUIT}?(?:-{RANK}{SUIT}?){{2}})"
_IN_CAPITALS = r"^(?=.*(?<![A-Za-z])(?:[ATJQK]+|[02-9ATJQK][CDHS])(?![a-z]))"
_IN_LOWER_CASE = r"^(?=.*(?<![a-z@])(?:[atjqk]+|[02-9atjqk][cdhs])\b)"
# What a lone `a` is, by the first of these that the text fits, with `@` before that letter.
# If none fits, it is an ace.
_READINGS_OF_A = (
    (rf"\b(?i:{_LEADS_IN}) @a (?i:{_CARD}|{_OPENS})", "article"),  # then a 9
    (rf"{_IN_LOWER_CASE}.*, \w+, @a go\b", "doubtful"),  # k, q, 9, a go
    (rf"\b(?i:{_LEADS_IN}|and|is) @a {_OPENS}?(?i:{_NOUN})", "article"),  # and a go
    (rf"(?:[,;.&] |{_OPENS})@a {_OPENS}?(?i:{_CALL}|{_NOUN} of)\b", "article"),  # 7 7, a pair
    (rf"\b(?:AND|And|WITH|With|THEN|Then|FOR|For) @A (?i:{_NOUN})", "article"),  # AND A GO
    (rf"@a (?i:{'|'.join(_SUITS)})\b|^@[aA] (?i:{_NOUN} of)\b", "article"),  # a heart, a hand of
    (rf"{_IN_CAPITALS}.* @a {_OPENS}?(?i:{_CALL})\b", "article"),  # Q 8 K a go
    (rf"\b(?i:have|got|{_HOLDS}) @a {_HYPHENATED}", "article"),  # I have a 5-5-J-Q
    (rf"@a {_HYPHENATED}|\b(?i:have|got|holding) @a (?i:{_CARD})", "doubtful"),  # a 5-5-J-Q hand
    (rf"{_IN_CAPITALS}.*\b(?i:{_HOLDS}) @a (?i:{_CARD})", "doubtful"),  # kept a 5 5 J Q
    (rf"{_IN_CAPITALS}.* @a (?!(?i:{_CARD}))\w", "doubtful"),  # Q 8 K a cut
    (rf"(?: @a|[.!] @A) (?i:{_CALL})\b", "doubtful"),  # 7 7 a pair, k q 9 a go
    (rf"(?:^| )@a (?:(?i:{'|'.join(RANK_WORDS)}|{RANK} of)|{RANK}[CDHS])\b", "doubtful"),  # a jack
    (rf"\b(?i:and|played|laid|throw|toss) @a (?i:{_CARD})", "doubtful"),  # and a 9
    (rf"^@a (?i:{_CARD}(?:,| then | and ))|, @a (?i:{_CARD}(?! {_CARD}))", "doubtful"),  # a 7, a 8
)


class Token:
    """`kind` is card, mark, open, close, article, word, or one of the labels.

    An `a` that could be an ace or an article is `doubtful`, and its text has the next word too.

    `word` is the text in lower case, with a number in figures. The same word may spell `cards`
    and a `number`, and the grammar decides which it is.
    """

    def __init__(self, kind: str, text: str, cards: tuple[str, ...] = ()) -> None:
        self.kind, self.text, self.cards = kind, text, cards
        word = text.lower().replace(" ", "-")
        self.number = NUMBERS.index(word) if word in NUMBERS else None
        if word.isdecimal() and len(word) < 10:
            self.number = int(word)
        self.word = word if self.number is None else str(self.number)

    @property
    def is_mark(self) -> bool:
        """Whether it only stands between the things that are said."""
        return self.kind in ("mark", "open", "close", "article")

    @property
    def dealer(self) -> bool | None:
        """Whether it says that the writer deals, as `my crib` and `pone` do."""
        if self.kind in ("dealer", "pone"):
            return self.kind == "dealer"
        if self.kind not in ("crib", "to_crib"):
            return None
        if re.search(rf"\b{_THEIRS} ", self.text, FLAGS):
            return False
        return True if re.search(rf"\b{_MINE} ", self.text, FLAGS) else None


def tidy(text: str) -> str:
    """One spelling of each mark, single spaces, and nothing invisible or at the end."""
    return " ".join(text.translate(_TIDY).split()).rstrip("?!. ")


def tokenise(text: str) -> list[Token]:
    text = tidy(text)
    tokens: list[Token] = []
    start = 0
    for phrase in (*re.finditer(_PHRASE, text, FLAGS), None):
        end = phrase.start() if phrase else len(text)
        for piece in re.compile(_PIECE, FLAGS).finditer(text, start, end):
            if piece[0] in ("a", "A") and text.startswith(" ", piece.end()):
                tokens.append(_read_a(text, piece.start()))
            else:
                _add(tokens, piece[0])
        if phrase:
            kind, start = phrase.lastgroup or "threw", phrase.end()
            tokens.append(
                Token("word", phrase[kind]) if kind == "number" else Token(kind, phrase[0])
            )
    return tokens


def enclosed(tokens: list[Token], place: int) -> list[Token] | None:
    """What the bracket or quote at that place holds, if it holds no other."""
    if tokens[place].kind == "open":
        for end in range(place + 1, len(tokens)):
            if tokens[end].kind in ("open", "close"):
                return tokens[place + 1 : end] if tokens[end].kind == "close" else None
    return None


def _read_a(text: str, start: int) -> Token:
    marked = f"{text[:start]}@{text[start:]}"
    kind = next((kind for around, kind in _READINGS_OF_A if re.search(around, marked)), "card")
    token = Token(kind, text[start], () if kind == "article" else ("A",))
    if kind == "doubtful":
        token.text = " ".join(text[start:].split()[:2]).rstrip(",")
    return token


def _add(tokens: list[Token], text: str) -> None:
    if text.lower() in ("an", "the"):
        tokens.append(Token("article", text))
    elif text in ('"', "'"):
        is_open = sum(token.text == text for token in tokens) % 2
        tokens.append(Token("close" if is_open else "open", text))
    elif text in "([{" or text in ")]}":
        tokens.append(Token("open" if text in "([{" else "close", text))
    elif text == " - " or text[0] in _MARKS:
        tokens.append(Token("mark", text if len(text) == 1 else "--"))
    elif cards := _cards_in(text):
        tokens.append(Token("card", text, cards))
    elif _is_run_with_go(text):
        for piece in re.finditer("go|[^g]+", text, FLAGS):
            _add(tokens, piece[0])
    elif not (text.lower() in SUIT_OF and _add_suit(tokens, text)):
        tokens.append(Token("word", text))


def _add_suit(tokens: list[Token], suit: str) -> bool:
    """Joins a suit to the rank before it, as in `5 ♥` and `five of hearts`, if there is one."""
    for place, token in reversed([*enumerate(tokens)]):
        if token.cards and len(token.cards[-1]) == 1:
            cards = (*token.cards[:-1], token.cards[-1] + SUIT_OF[suit.lower()])
            marks = [other for other in tokens[place:] if other.is_mark]
            tokens[place:] = [Token("card", f"{token.text} {suit}", cards), *marks]
            return True
        if not token.is_mark and token.word != "of":
            break
    return False


def _cards_in(word: str) -> tuple[str, ...]:
    """A rank's name, or cards with nothing between. Each suit comes first, or each rank does."""
    if word.isascii() and word.lower() in RANK_WORDS:
        return (RANK_WORDS[word.lower()],)
    is_suit_first = re.match(SUIT, word, FLAGS) is not None
    cards = re.findall(f"{SUIT}{RANK}" if is_suit_first else f"{RANK}{SUIT}?", word, FLAGS)
    if "".join(cards) != word or _could_be_english(word, cards, is_suit_first):
        return ()
    names = []
    for written in cards:
        marks = written.lower().replace("10", "t").replace("0", "t")
        marks = marks[::-1] if is_suit_first else marks
        names.append(marks[0].upper() + SUIT_OF.get(marks[1:], ""))
    return tuple(names)


def _could_be_english(word: str, cards: list[str], is_suit_first: bool) -> bool:
    """`task` and `cast` would spell cards. Runs like `AT` and `asad` are too regular for words."""
    is_regular = len(cards) == 1 or (not is_suit_first and len(set(map(len, cards))) == 1)
    is_cased_as_cards = len(word) > 2 and not (word.isupper() or word[1:].islower())
    return not (is_regular or is_cased_as_cards) and bool(re.fullmatch(_SAYABLE, word, FLAGS))


def _is_run_with_go(word: str) -> bool:
    """As in `KQ5go`, but not `got` or `ago`."""
    runs = [run for run in re.split("go", word, flags=FLAGS) if run]
    is_english = re.fullmatch("a?go(?:a?t|ad|tta)?s?", word, FLAGS)
    return not is_english and runs not in ([], [word]) and all(map(_cards_in, runs))
