"""Find entities by a part of their name: "the ceiling light", "the lamp"."""

from ...home.catalogue import Catalogue, things_called, without_groups
from .tokens import Role, Token, Tokens
from .utterance import Utterance

_SHORTEST_PART = 2


def with_partial_names(tokens: Tokens, said: Utterance, home: Catalogue) -> list[Token]:
    """Make a name of an unknown word and its noun, if an entity's name has both."""
    result = list(tokens)
    unknown = [at for at, token in enumerate(tokens) if Role.UNKNOWN in token]
    if len(unknown) != 1 or unknown[0] + 1 == len(tokens):
        return result
    at = unknown[0]
    word, noun = tokens[at], tokens[at + 1]
    if Role.KIND not in noun or word.end - word.start < _SHORTEST_PART:
        return result
    kind = noun.meaning[Role.KIND]
    of_kind = [thing for thing in home.things.values() if thing.kind == kind]
    for end in (noun.end, word.end):
        part = said.written(word.start, end)
        if found := without_groups(things_called(part, of_kind)):
            name = found[0].name_for(part) if len(found) == 1 else part
            result[at : at + 2] = [
                Token({Role.THING: name}, word.start, noun.end, found, is_guess=True)
            ]
            break
    return result
