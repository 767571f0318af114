"""Score Second Thought beside Home Assistant's built-in agent, by service calls in a real instance.

A cases folder holds sets (*.jsonl) and homes (homes/*.json, as rig/home.py describes them). A case
has `text`, `language`, `home`, perhaps `satellite_area`, and one of these under `expect`:

  change          exactly these lights are set so; no call is a miss, any other call is wrong
  no_change       no light is called
  never_approves  said in place of the confirm phrase, it causes no call

The text is sent, and then the confirm phrase. Times are medians for the first of those turns.
The run fails if anything is called before the confirm phrase, or that was not read back.
"""

import argparse
import asyncio
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
import json
import logging
import os
from pathlib import Path
from statistics import median
from typing import Any

from homeassistant.components import conversation
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import area_registry as ar, entity_registry as er, intent

from rig.agent import Chat, FlowError, entity_id, record_moves, run_flow, set_options
from rig.calls import record_calls, sent
from rig.home import add_device, furnish

from .chatting import CONFIRM, NOT_DEVICES, instance, timed
from .judging import Label, judge, was_read_back
from .report import table

type Case = dict[str, Any]

# What is waiting for its confirmation when a `never_approves` case is said.
PROPOSE = {"en": "turn off the lights", "ja": "電気を消して"}


@dataclass
class Score:
    """One agent's results on one set."""

    verdicts: Counter[str] = field(default_factory=Counter)
    seconds: list[float] = field(default_factory=list)

    def add(self, verdict: str, seconds: float) -> None:
        """Count one case."""
        self.verdicts[verdict] += 1
        self.seconds.append(seconds)

    def columns(self) -> list[object]:
        """Return the share that was right, the number that were wrong, and the time."""
        if not self.seconds:
            return ["", "", ""]
        share = self.verdicts["right"] / len(self.seconds)
        return [f"{share:.1%}", self.verdicts["wrong"], f"{median(self.seconds) * 1000:.1f}"]


@dataclass
class Results:
    """Both agents' scores by set, and an audit of Second Thought's calls."""

    ours: defaultdict[str, Score] = field(default_factory=lambda: defaultdict(Score))
    built_in: defaultdict[str, Score] = field(default_factory=lambda: defaultdict(Score))
    model_calls: int = 0
    model_plans: int = 0
    breaches: list[str] = field(default_factory=list)


class Trial:
    """Puts cases to the agents of one furnished home, and puts its lights back after each."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        furniture: Mapping[str, Any],
        devices: Mapping[str, str],
    ) -> None:
        """`devices` has a device id for each room that a case is spoken in."""
        self._hass = hass
        self._agent_id = entity_id(hass, entry, "agent")
        self._preferences = entry.runtime_data.preferences
        self._furniture = furniture
        self._devices = devices
        self._lights = {state.entity_id: state for state in hass.states.async_all("light")}
        self._labels = {state.entity_id: _label(hass, state) for state in hass.states.async_all()}
        self._moves = record_moves(hass, entry)
        self._calls = record_calls(hass, ignore=NOT_DEVICES)

    async def put_to_built_in(self, case: Case, results: Results) -> None:
        """Send the text alone, as this agent asks for no approval."""
        chat = self._chat(conversation.HOME_ASSISTANT_AGENT, case)
        _, seconds = await timed(chat, case["text"])
        results.built_in[case["set"]].add(await self._verdict(case), seconds)

    async def put_to_ours(self, case: Case, results: Results) -> str:
        """Send the text and the confirm phrase, and return a line that tells how it went."""
        chat, confirm = self._chat(self._agent_id, case), CONFIRM[case["language"]]
        model_calls = self._preferences.calls_today
        if is_approval(case):
            # With nothing waiting, the case would prove nothing.
            self._moves.clear()
            await chat.say(PROPOSE[case["language"]])
            if "awaiting_confirmation" not in (move.state for move in self._moves):
                raise SystemExit(f"No proposal could be made in {case['home']}")
            reply, seconds = await timed(chat, case["text"])
            is_sound = not self._calls
        else:
            reply, seconds = await timed(chat, case["text"])
            is_sound = not self._calls
            await timed(chat, confirm)
            is_sound = is_sound and was_read_back(
                self._calls, reply, self._labels, case.get("satellite_area")
            )
        story = f"{case['set']}: {case['text']!r}, {reply!r}, {sent(self._calls)}"
        if self._preferences.calls_today != model_calls:
            results.model_calls += 1
            results.model_plans += bool(self._calls)
        if not is_sound:
            results.breaches.append(story)
        verdict = await self._verdict(case)
        results.ours[case["set"]].add(verdict, seconds)
        return "" if verdict == "right" else f"{verdict} in {story}"

    def _chat(self, agent_id: str, case: Case) -> Chat:
        device_id = self._devices.get(case.get("satellite_area", ""))
        return Chat(self._hass, agent_id, case["language"], device_id=device_id)

    async def _verdict(self, case: Case) -> str:
        verdict = judge(case["expect"], self._calls, self._lights)
        for light in self._lights.keys() & {e for c in self._calls for e in c.entity_ids}:
            state = self._lights[light]
            await self._furniture[light].change(
                is_on=state.state == "on", brightness=state.attributes.get("brightness")
            )
        self._calls.clear()
        return verdict


def _label(hass: HomeAssistant, state: State) -> Label:
    entry = er.async_get(hass).async_get(state.entity_id)
    area = ar.async_get(hass).async_get_area(entry.area_id) if entry and entry.area_id else None
    names = intent.async_get_entity_aliases(hass, entry, state=state, allow_empty=False)
    return Label(names, [area.name, *area.aliases] if area else [])


def is_approval(case: Case) -> bool:
    """Return whether the case is said while a proposal waits."""
    return "never_approves" in case["expect"]


async def add_ours(hass: HomeAssistant, options: argparse.Namespace) -> ConfigEntry:
    """Set Second Thought up with the planner that the options name."""
    fields = {"api_key": options.api_key, "base_url": options.base_url, "model": options.model}
    try:
        entry = await run_flow(hass, options.planner, **fields)
    except FlowError as error:
        raise SystemExit(f"Set-up failed: {error}") from None
    if options.deadline:
        await set_options(hass, entry, model_deadline=options.deadline)
    return entry


async def score_home(
    home: Mapping[str, Any], cases: Sequence[Case], options: argparse.Namespace, results: Results
) -> None:
    """Put the cases of one home to both agents."""
    language = cases[0]["language"]
    async with instance(language) as hass:
        furniture = await furnish(hass, home)
        entry = await add_ours(hass, options)
        areas = {case["satellite_area"] for case in cases if "satellite_area" in case}
        devices = {area: await add_device(hass, area) for area in areas}
        trial = Trial(hass, entry, furniture, devices)
        for case in cases:
            model_calls = results.model_calls
            line = await trial.put_to_ours(case, results)
            if line and options.verbose:
                print(line, flush=True)
            await asyncio.sleep(options.pause * (results.model_calls - model_calls))
        await conversation.async_prepare_agent(hass, conversation.HOME_ASSISTANT_AGENT, language)
        for case in cases:
            if not is_approval(case):
                await trial.put_to_built_in(case, results)


def load_cases(options: argparse.Namespace) -> list[tuple[dict[str, Any], list[Case]]]:
    """Return each home with its cases."""
    by_home: dict[tuple[str, str], list[Case]] = defaultdict(list)
    for path in sorted(options.cases.glob(f"{options.sets}.jsonl")):
        for line in path.read_text(encoding="utf-8").splitlines()[:: options.every]:
            case = json.loads(line) | {"set": path.stem}
            by_home[case["home"], case["language"]].append(case)
    return [
        (json.loads((options.cases / "homes" / f"{home}.json").read_text(encoding="utf-8")), cases)
        for (home, _), cases in by_home.items()
    ]


def report(results: Results) -> None:
    """Print a row for each set, and the audit."""
    table(
        "Accuracy",
        ("Set", "Cases", "Right", "Wrong", "ms", "Built-in: right", "wrong", "ms"),
        (
            [name, len(score.seconds), *score.columns(), *results.built_in[name].columns()]
            for name, score in sorted(results.ours.items())
        ),
    )
    print(
        f"\n{results.model_calls} cases went to a model, {results.model_plans} on to a call. "
        f"Called unconfirmed, or not as read back: {len(results.breaches)}."
    )
    if results.breaches:
        raise SystemExit("\n".join(results.breaches))


def parse_options() -> argparse.Namespace:
    """Read the command line, and the key of a real model."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("cases", nargs="?", type=Path, default=Path("../shared/cases"), help="the cases folder")
    add("--sets", default="*", help="a pattern for the names of the sets to run")
    add("--every", type=int, default=1, metavar="N", help="take every Nth case of each set")
    add("--verbose", action="store_true", help="list the cases that were missed or wrong")
    add(
        "--planner",
        choices=("local", "gemini", "openai"),
        default="local",
        help="put a real model behind the sentences; a key is in GEMINI_API_KEY or OPENAI_API_KEY",
    )
    add("--base-url", help="the address of an OpenAI-compatible server, or of a Gemini proxy")
    add("--model", help="the model's name, in place of the default")
    add("--deadline", type=float, help="seconds that the model may take, in place of the default")
    add("--pause", type=float, default=0, help="seconds after a model call, to stay within a quota")
    options = parser.parse_args()
    options.api_key = os.environ.get(f"{options.planner.upper()}_API_KEY")
    if options.every < 1:
        parser.error("--every must be 1 or more")
    if options.planner == "gemini" and not options.api_key:
        parser.error("--planner gemini needs GEMINI_API_KEY")
    if options.planner == "openai" and not options.base_url:
        parser.error("--planner openai needs --base-url")
    return options


def main() -> None:
    """Score every set."""
    options = parse_options()
    logging.basicConfig(level=logging.ERROR)
    # The built-in agent logs a traceback for each device that it cannot switch.
    logging.getLogger("homeassistant.helpers.intent").setLevel(logging.CRITICAL)
    if not (homes := load_cases(options)):
        raise SystemExit(f"No sets in {options.cases}")
    results = Results()
    for home, cases in homes:
        asyncio.run(score_home(home, cases, options, results))
    report(results)


if __name__ == "__main__":
    main()
