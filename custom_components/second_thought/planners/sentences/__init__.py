"""The built-in planner: a lexicon and a frame grammar, with no model."""

from .planner import SentencePlanner

__all__ = ["SentencePlanner"]
