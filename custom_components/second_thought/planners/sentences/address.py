"""Recognise an unknown name for the assistant: "Robbie, turn off the lights".

The danger is to drop a word that matters, such as a room that the home lacks. So the word must
be shaped like a name, and stand where no part of the command could.
"""

from ...consent.candidate import Kind
from ...home.catalogue import Catalogue
from .lexicon import Lexicon
from .tokens import ASIDES, TARGETS, Role, Token, Tokens, aims, operates, roles_of, values_of
from .utterance import Utterance

_PADDING = frozenset({Role.FILLER, Role.HESITATION, Role.PAUSE, Role.QUESTION_MARK})
_OPENS_SENTENCE = ASIDES | {Role.VERB, Role.ENSURE, Role.ASIDE, Role.QUESTION}
_EXPECTS_MORE = frozenset(
    {Role.LINK, Role.AND, Role.EXCEPT, Role.CORRECTION, Role.CANCEL, Role.NEGATION, Role.VERB}
)


def possible_address(
    tokens: Tokens, said: Utterance, lexicon: Lexicon, home: Catalogue
) -> Token | None:
    """Return the first or last word, if it is unknown, name-like and in no name of the home."""
    words = [token for token in tokens if not token.only(_PADDING)]
    for word in (*words[:1], *words[-1:]):
        key = said.key[word.start : word.end]
        is_one_word = not any(word.start < at < word.end for at in said.gaps)
        if Role.UNKNOWN in word and is_one_word and lexicon.is_name_like(key):
            names = (*home.things.values(), *home.rooms.values(), *home.floors.values())
            return None if any(f" {key} " in each.lines for each in names) else word
    return None


def is_address(word: Token, tokens: Tokens, said: Utterance) -> bool:
    """Return whether the command is whole without the word, and has no place for it."""
    if word not in tokens or not (operates(tokens) and _says_what(tokens)):
        return False
    at = tokens.index(word)
    before = [token for token in tokens[:at] if not token.only(_PADDING)]
    if before:
        return _ends_command(before)
    following = tokens[at + 1]
    if values_of([following], Role.KIND) - {Kind.LIGHT}:
        return False  # Plugs and vacuums often go by their maker's name.
    # In a script without spaces, a space sets a word off as a comma does.
    is_set_off = word.end in said.gaps and said.is_unspaced(word.end)
    return is_set_off or (following.among(_OPENS_SENTENCE) and not following.among(TARGETS))


def _says_what(tokens: Tokens) -> bool:
    """Hold for "dim the lights". In "turn it off", the unknown word may be the device."""
    is_about_light = "brightness" in values_of(tokens, Role.ASPECT)
    return aims(tokens) or is_about_light or Role.COLOR in roles_of(tokens)


def _ends_command(words: Tokens) -> bool:
    """Hold for "turn the lights on", and not for "dim the lights on" or "lights off in"."""
    last = words[-1]
    is_preposition = Role.PREPOSITION in last and operates(words[:-1])
    return not (last.among(_EXPECTS_MORE) or is_preposition)
