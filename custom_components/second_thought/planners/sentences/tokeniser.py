"""Cut an utterance into words, numbers and names, leaving as little as possible."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...consent.candidate import Kind
from ...consent.text import fold
from ...home.catalogue import Catalogue, Floor, Named, Room, Thing
from ...languages.roles import Meaning
from .address import is_address, possible_address
from .lexicon import Lexicon
from .numbers import plain
from .tokens import ASIDES, NAMES, Role, Token
from .utterance import Utterance

_LONGEST_NAME = 64  # Bounds the work per position, whatever an entity is called.
_LONGEST_CLAUSE_START = 4
_UNKNOWN: Meaning = {Role.UNKNOWN: ""}
_NOUNS = NAMES | {Role.KIND}
# A name never hides a word that has any other role, such as "off" or "don't".
_NAMEABLE = frozenset(
    {Role.KIND, Role.CALLED, Role.LOOSE, Role.PLURAL, Role.MENTION, Role.SCOPE}
    | {Role.FILLER, Role.REMARK, Role.MODE, Role.PURPOSE, Role.UNKNOWN}
)
_BEFORE_CLAUSE = ASIDES | {Role.AND, Role.CORRECTION, Role.CANCEL, Role.ENSURE}
_NEVER_LOST = frozenset({Role.EXCEPT, Role.LATER, Role.MENTION})


class Tokeniser:
    """Reads one utterance against one language and one home."""

    def __init__(
        self, said: Utterance, lexicon: Lexicon, home: Catalogue, *, things: bool = True
    ) -> None:
        """Without `things`, "kitchen light" is a room and a noun."""
        self._said = said
        self._lexicon = lexicon
        self._home = home
        self._things = things
        self._reach = max(
            lexicon.longest_key, min(home.longest_key + lexicon.longest_ending, _LONGEST_NAME)
        )
        self._edges = frozenset(said.edges)
        self._pauses = {at for at, gap in said.gaps.items() if lexicon.symbols.keys() & set(gap)}
        self._numbers = {at: self._numbers_at(at) for at in said.edges}
        self._numerals_in_names = {
            at: [*lexicon.numerals.read_in_name(said, at), *numbers]
            for at, numbers in self._numbers.items()
        }

    def tokens(self) -> list[Token]:
        """Return the cut with the fewest unknown characters, then the fewest tokens."""
        edges = self._said.edges
        costs = {edges[-1]: (0, 0)}
        firsts: dict[int, Token] = {}
        for index in reversed(range(len(edges) - 1)):
            start, after = edges[index], edges[index + 1]
            unknown, count = costs[after]
            costs[start] = (unknown + after - start, count + 1)
            firsts[start] = Token(_UNKNOWN, start, after)
            for token in self._starting_at(index):
                unknown, count = costs[token.end]
                if (unknown, count + 1) <= costs[start]:
                    costs[start], firsts[start] = (unknown, count + 1), token
        path, at = [], 0
        while at in firsts:
            path.append(firsts[at])
            at = firsts[at].end
        tokens = self._with_symbols(self._with_whole_unknowns(path))
        return self._with_address(tokens) or self._with_clause_starts(tokens)

    def _with_address(self, tokens: list[Token]) -> list[Token] | None:
        """Return the tokens with a name for the assistant as a filler, if they have one."""
        word = possible_address(tokens, self._said, self._lexicon, self._home)
        if word is None:
            return None
        filler = Token({Role.FILLER: ""}, word.start, word.end, is_guess=True)
        result = self._with_clause_starts([filler if each is word else each for each in tokens])
        return result if is_address(filler, result, self._said) else None

    def _numbers_at(self, start: int) -> list[tuple[int, float]]:
        numbers = self._lexicon.numerals.read(self._said, start)
        return [(end, value) for end, value in numbers if end in self._edges]

    def _starting_at(self, index: int) -> Iterator[Token]:
        """Yield each possible token. Of two that do equally well, the later wins."""
        edges, key = self._said.edges, self._said.key
        start = edges[index]
        if meant := self._lexicon.typos.correct(key[start : edges[index + 1]]):
            yield from map(_guessed, self._meanings(meant, start, edges[index + 1], unbroken=True))
        for end, value in self._numbers[start]:
            is_clock = self._said.gaps.get(end) == ":"
            meaning = {Role.LATER: ""} if is_clock else {Role.NUMBER: str(value)}
            yield Token(meaning, start, end)
        unbroken = True
        for end in edges[index + 1 : bisect_right(edges, start + self._reach)]:
            span = key[start:end]
            if unbroken and (meant := self._lexicon.typos.short_endings.get(span)):
                yield from map(_guessed, self._meanings(meant, start, end, unbroken=True))
            yield from self._meanings(span, start, end, unbroken=unbroken)
            for stop, value in self._numerals_in_names[end]:
                named = self._home.with_key(f"{span}{plain(value)}")
                if stop in self._edges and (token := self._name(named, start, stop)):
                    yield token if (stop, value) in self._numbers[end] else _guessed(token)
            unbroken = unbroken and end not in self._pauses

    def _meanings(self, key: str, start: int, end: int, *, unbroken: bool) -> Sequence[Token]:
        word = self._lexicon.words.get(key) if unbroken else None
        named = self._home.with_key(key) or self._places_like(key)
        if named and _yields_to_names(word) and (name := self._name(named, start, end)):
            return (name if self._home.with_key(key) else _guessed(name),)
        return (Token(word, start, end),) if word else ()

    def _places_like(self, key: str) -> list[Named]:
        """Return the one place that the key is a synonym or an inflection of."""
        if key in self._lexicon.synonyms:
            keys = self._lexicon.synonyms[key]
        elif key.endswith(self._lexicon.place_endings):
            keys = {key.removesuffix(ending) for ending in self._lexicon.place_endings}
        else:
            return []
        named = {each for other in keys for each in self._home.with_key(other)}
        places = [each for each in named if not isinstance(each, Thing)]
        return places if len(places) == 1 else []

    def _name(self, named: Sequence[Named], start: int, end: int) -> Token | None:
        for role, sort in ((Role.ROOM, Room), (Role.FLOOR, Floor), (Role.THING, Thing)):
            found = [each for each in named if isinstance(each, sort)]
            if found and (self._things or sort is not Thing):
                name = _spelling(found, self._said.key[start:end])
                return Token({role: name}, start, end, found)
        return None

    def _with_whole_unknowns(self, path: list[Token]) -> list[Token]:
        """Merge an unknown word with the short words that were found inside it."""
        joined: list[Token] = []
        for token in path:
            current = token
            while joined and self._is_one_unknown(joined[-1], current):
                current = Token(_UNKNOWN, joined.pop().start, current.end)
            joined.append(current)
        return joined

    def _is_one_unknown(self, left: Token, right: Token) -> bool:
        if Role.UNKNOWN in left and Role.UNKNOWN in right:
            return right.start not in self._pauses
        unknown, known = (left, right) if Role.UNKNOWN in left else (right, left)
        if Role.UNKNOWN not in unknown or right.start in self._said.gaps:
            return False
        script, grammar = self._said.script(right.start), self._lexicon.grammar
        if script not in grammar.compounding_scripts or script != self._said.script(left.end - 1):
            return False
        if known.among(_NOUNS):
            # フライト is not a kind of ライト, but ペンダントライト is.
            return script in grammar.loanword_scripts and unknown.end - unknown.start == 1
        scripts = {self._said.script(known.start), self._said.script(known.end - 1)}
        return scripts == {script} and not known.among(_NEVER_LOST)

    def _with_symbols(self, path: list[Token]) -> list[Token]:
        tokens = []
        for token in path:
            tokens.append(token)
            tokens.extend(
                Token(self._lexicon.symbols[symbol], token.end, token.end)
                for symbol in dict.fromkeys(self._said.gaps.get(token.end, ""))
                if symbol in self._lexicon.symbols
            )
        return tokens

    def _with_clause_starts(self, tokens: list[Token]) -> list[Token]:
        """Apply `at_clause_start`: "light up" is a verb only in "light up the hall"."""
        result: list[Token] = []
        at = 0
        while at < len(tokens):
            token, length = tokens[at], 1
            if not result or result[-1].among(_BEFORE_CLAUSE):
                for count, last in enumerate(tokens[at : at + _LONGEST_CLAUSE_START], 1):
                    if last.start == last.end:
                        break
                    key = self._said.key[token.start : last.end]
                    if meaning := self._lexicon.at_clause_start.get(key):
                        token, length = Token(meaning, token.start, last.end), count
            result.append(token)
            at += length
        return result


def _guessed(token: Token) -> Token:
    return replace(token, is_guess=True)


def _yields_to_names(word: Meaning | None) -> bool:
    """Return whether a name of the home wins over the word that is spelled like it."""
    if word is None:
        return True
    # Devices often bring an entity called just "Light", which nobody means by it.
    means_any_light = word.get(Role.KIND) == Kind.LIGHT and Role.CALLED not in word
    return _NAMEABLE.issuperset(word) and not means_any_light


def _spelling(found: Sequence[Named], key: str) -> str:
    """Return the catalogue's name for what was said, which may be a shared alias."""
    names = found[0].names
    return next((name for name in names if fold(name) == key), names[0])
