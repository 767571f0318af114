"""Put plans and outcomes into words. No model writes any of this."""

from collections.abc import Iterable, Mapping, Sequence

from ..consent.outcome import Outcome
from ..consent.plan import Item, Plan, Result
from ..languages import BaseReplyKey, ReplyKey
from .clauses import Clauses, Form, Part
from .naming import Detail, Naming

_NOT_DONE = {
    Result.FAILED: ReplyKey.FAILED,
    Result.UNKNOWN: ReplyKey.UNKNOWN,
    Result.NOT_SENT: ReplyKey.NOT_SENT,
}
_UNAVAILABLE_NAMED_AT_MOST = 2


class Wording(Naming):
    """Sentences in one language."""

    def say(self, key: BaseReplyKey, /, **values: object) -> str:
        """Return a reply as a sentence."""
        return capitalised(self.language.say(key, **values))

    def sentences(self, parts: Iterable[str]) -> str:
        """Put sentences one after another."""
        return self.speech.gap.join(filter(None, parts))

    def speaking_time(self, text: str) -> float:
        """Return about how many seconds the text takes to say."""
        return len(text) / self.language.characters_per_second

    def plan(self, plan: Plan, *, is_done: bool = False) -> str:
        """Label a plan for a reader in any room. Unless it is done, the label has no tense."""
        clauses = Clauses(self, Form.DONE if is_done else Form.SHORT, Detail.FULL).of(_whole(plan))
        return self.say(ReplyKey.LABEL_DONE, plan=clauses) if is_done else capitalised(clauses)

    def read_back(self, plan: Plan, *, terse: bool, names_each: bool = False) -> str:
        """Offer the plan. `names_each` answers "which ones?"."""
        form = Form.SHORT if terse else Form.OFFERED
        detail = Detail.FULL if names_each else _detail_for(plan)
        clauses = Clauses(self, form, detail, names_each).of(_whole(plan))
        if terse:
            return self.say(ReplyKey.READ_BACK_TERSE, plan=clauses)
        text = self.say(ReplyKey.READ_BACK, plan=clauses)
        if _may_be_needless(plan):
            return self.sentences((text, self.say(ReplyKey.SEEMS_DONE)))
        if self._ends_near_phrase(text):
            return self.say(ReplyKey.READ_BACK_LONGER, plan=clauses)
        return text

    def left_out(self, items_by_reason: Mapping[BaseReplyKey, Sequence[Item]]) -> str:
        """Say which entities a plan leaves out, and why."""
        return self.sentences(
            self.say(key, things=self._left_out(key, items), count=self.number_of(items))
            for key, items in items_by_reason.items()
        )

    def outcome(self, outcome: Outcome) -> str:
        """Say what was done, then each part that was not."""
        done: list[Part] = []
        problems: dict[BaseReplyKey, list[Item]] = {}
        for change, results in zip(outcome.plan.changes, outcome.results, strict=True):
            if items := [i for i in change.items if results[i.entity_id] is Result.DONE]:
                done.append((change, items))
            for item in change.items:
                if results[item.entity_id] is not Result.DONE:
                    problems.setdefault(_NOT_DONE[results[item.entity_id]], []).append(item)
        clauses = Clauses(self, Form.DONE, _detail_for(outcome.plan))
        success = self.say(ReplyKey.DONE, plan=clauses.of(done)) if done else ""
        return self.sentences((success, self.left_out(problems)))

    def _left_out(self, key: BaseReplyKey, items: Sequence[Item]) -> str:
        """Be brief about what is unavailable, as a dead bulb comes up in every request."""
        if key is not ReplyKey.UNAVAILABLE:
            return self.names(items)
        if len(items) > _UNAVAILABLE_NAMED_AT_MOST:
            return self.counted(items)
        return self.names(items, detail=Detail.LISTED)

    def _ends_near_phrase(self, text: str) -> bool:
        second = self.language.characters_per_second
        return any(each in text[1 - second - len(each) :] for each in self.language.phrases.confirm)


def _whole(plan: Plan) -> list[Part]:
    return [(change, change.items) for change in plan.changes]


def _detail_for(plan: Plan) -> Detail:
    return Detail.HERE if plan.is_here else Detail.USUAL


def _may_be_needless(plan: Plan) -> bool:
    """Hold unless the speaker is there, and so knows better than the states."""
    return all(
        change.seems_done and not all(item.is_here for item in change.items)
        for change in plan.changes
    )


def capitalised(text: str) -> str:
    """Begin a sentence, unless with a word such as "iPad"."""
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]
