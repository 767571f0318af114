"""Numbers in digits and in words, and lengths of time."""

from collections.abc import Iterator, Mapping

from unicode_rbnf import RbnfEngine

from ...consent.text import fold
from ...languages import Language
from .tokens import Role, Tokens
from .utterance import Utterance

_MOST_DIGITS = 9
_GROUP = 3  # Digits after a thousands separator.
_TEN = 10
_HUNDRED = 100
_THOUSAND = 1000
_HALF = "50"
_BETWEEN_UNITS = frozenset(
    {Role.LINK, Role.AND, Role.PAUSE, Role.FILLER, Role.HESITATION, Role.DEGREE}
)


class Numerals:
    """Reads the numbers of one language."""

    def __init__(self, language: Language) -> None:
        """Learn the number words from Unicode's spelling rules and the file. This blocks."""
        section = language.grammar.numbers
        self._thousands_mark = language.thousands_mark
        self._marks = {language.decimal_mark, language.thousands_mark}
        self._values = _folded(section.extra_values)
        self._multipliers = _folded(section.extra_multipliers)
        self._points = tuple(map(fold, section.point))
        if language.code in RbnfEngine.get_supported_languages():
            self._learn(RbnfEngine.for_language(language.code))
        self._words: dict[str, list[str]] = {}
        for word in sorted((*self._values, *self._multipliers), key=len, reverse=True):
            self._words.setdefault(word[0], []).append(word)
        self._homophones = {
            fold(word + after): (len(fold(word)), value)
            for word, value in section.homophones.items()
            for after in section.homophones_before or ("",)
        }

    def _learn(self, engine: RbnfEngine) -> None:
        def spelled(number: int) -> str:
            return fold(engine.format_number(number).text)

        for number in range(_HUNDRED):
            units = number % _TEN
            # "Twenty one" is read as a sum, but "eleven" and "einundzwanzig" are words.
            if spelled(number) != spelled(number - units) + spelled(units):
                self._values[spelled(number)] = number
        for number in (_HUNDRED, _THOUSAND):
            # What "one hundred" and "two hundred" end in is the word for a hundred.
            one, two = spelled(number), spelled(2 * number)
            ending = next((one[at:] for at in range(len(one)) if two.endswith(one[at:])), one)
            self._multipliers[ending] = number
            if one.removesuffix(ending) not in self._values:
                self._multipliers[one] = number

    def read(self, said: Utterance, start: int) -> Iterator[tuple[int, float]]:
        """Yield the end and the value of each number that starts here."""
        sign = -1 if _has_minus(said, start) else 1
        for end, whole in self._wholes(said, start):
            if not self._has_decimal_mark(said, end):
                yield end, sign * whole
            for stop, fraction in self._fractions(said, end):
                yield stop, sign * (whole + fraction)

    def _has_decimal_mark(self, said: Utterance, at: int) -> bool:
        """Find "21.5", and "21,5" too: a mark that groups no thousands can be nothing else."""
        return said.gaps.get(at) in self._marks and _is_between_digits(said, at)

    def read_in_name(self, said: Utterance, start: int) -> Iterator[tuple[int, float]]:
        """Yield numbers that a recogniser wrote as a word that sounds the same."""
        for key, (length, value) in self._homophones.items():
            if said.key.startswith(key, start):
                yield start + length, value

    def _wholes(self, said: Utterance, start: int) -> Iterator[tuple[int, int]]:
        if not said.key[start : start + 1].isdecimal():
            yield from self._spelled(said, start)
            return
        end = _digits_end(said, start)
        while said.gaps.get(end) == self._thousands_mark and _digits_end(said, end) - end == _GROUP:
            end += _GROUP
        if end - start <= _MOST_DIGITS:
            yield end, int(said.key[start:end])

    def _spelled(self, said: Utterance, at: int) -> Iterator[tuple[int, int]]:
        total, pending, ceiling = 0, 0, None
        while word := self._word_at(said.key, at):
            if multiplier := self._multipliers.get(word):
                if ceiling and multiplier >= ceiling:
                    return
                total += (pending or 1) * multiplier
                pending, ceiling = 0, multiplier
            elif pending and (pending % _TEN or not 0 < self._values[word] < _TEN):
                return  # "Nine thirty" is two numbers.
            else:
                pending += self._values[word]
            at += len(word)
            yield at, total + pending
            if not total + pending:
                return

    def _word_at(self, key: str, at: int) -> str | None:
        words = self._words.get(key[at : at + 1], ())
        return next((word for word in words if key.startswith(word, at)), None)

    def _fractions(self, said: Utterance, at: int) -> Iterator[tuple[int, float]]:
        starts = [at + len(w) for w in self._points if said.key.startswith(w, at)]
        if self._has_decimal_mark(said, at):
            starts.append(at)
        for start in starts:
            for end, digits in self._wholes(said, start):
                in_digits = said.key[start].isdecimal()
                places = end - start if in_digits else len(str(digits))
                yield end, digits / _TEN**places


def plain(number: float) -> int | float:
    """Return a whole number as an int."""
    return int(number) if number == int(number) else number


def seconds_in(tokens: Tokens) -> int | None:
    """Return the length of time that the tokens say, if they say nothing else."""
    total, unit = 0.0, 0.0
    count: float | None = None
    for token in tokens:
        if Role.NUMBER in token and count is None:
            count = float(token.meaning[Role.NUMBER])
        elif token.meaning.get(Role.LEVEL) == _HALF:
            count = (count or 0) + 0.5
        elif Role.SECONDS in token:
            larger, unit = unit, float(token.meaning[Role.SECONDS])
            if 0 < larger <= unit:
                return None  # "Five minutes, um, ten minutes" is not fifteen.
            total += unit * (1 if count is None else count)
            count = None
        elif not token.among(_BETWEEN_UNITS) or Role.CORRECTION in token:
            return None
    if not unit or (count is not None and not 0 < count < 1):
        return None
    return round(total + unit * (count or 0))  # "An hour and a half".


def _folded(words: Mapping[str, int]) -> dict[str, int]:
    return {fold(word): value for word, value in words.items()}


def _has_minus(said: Utterance, at: int) -> bool:
    gap = said.gaps.get(at, "")
    joins_words = gap == "-" and at > 0 and not said.is_unspaced(at - 1)
    return gap.endswith(("-", "\N{MINUS SIGN}")) and not joins_words


def _is_between_digits(said: Utterance, at: int) -> bool:
    return 0 < at < len(said.key) and said.key[at - 1 : at + 1].isdecimal()


def _digits_end(said: Utterance, start: int) -> int:
    end = start
    while said.key[end : end + 1].isdecimal() and (end == start or end not in said.gaps):
        end += 1
    return end
