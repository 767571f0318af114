"""What hassfest and the HACS check look at, as neither can be installed as a package."""

import json
import os
from pathlib import Path
import re
from string import Formatter
import subprocess
import sys
import tomllib
from zipfile import ZipFile

from homeassistant import components
from homeassistant.helpers import entity_registry as er, selector
from homeassistant.helpers.service import async_get_all_descriptions
from PIL import Image
import pytest
import yaml

from custom_components.second_thought.consent.transitions import Reason, State
from custom_components.second_thought.planners.model import Failure
from custom_components.second_thought.status.activity import Status
from custom_components.second_thought.status.problems import Problem
from rig.agent import DOMAIN, add_agent
from rig.instance import INTEGRATION

ROOT = INTEGRATION.parent.parent
MANIFEST = json.loads((INTEGRATION / "manifest.json").read_text())
ICONS = json.loads((INTEGRATION / "icons.json").read_text())
ACTIONS = yaml.safe_load((INTEGRATION / "services.yaml").read_text())
TEXTS = {
    path.stem: json.loads(path.read_text()) for path in (INTEGRATION / "translations").iterdir()
}
ENGLISH = TEXTS["en"]
SOURCE = "\n".join(path.read_text() for path in INTEGRATION.rglob("*.py"))


def leaves(tree, path=()):
    for key, value in tree.items():
        if isinstance(value, dict):
            yield from leaves(value, (*path, key))
        else:
            yield (*path, key), value


def placeholders(texts):
    return {
        path: {name for _, name, _, _ in Formatter().parse(text) if name}
        for path, text in leaves(texts)
    }


def test_the_manifest():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert list(MANIFEST) == ["domain", "name", *sorted(MANIFEST.keys() - {"domain", "name"})]
    assert MANIFEST.keys() >= {"codeowners", "documentation", "issue_tracker", "iot_class"}
    assert MANIFEST["domain"] == INTEGRATION.name
    assert MANIFEST["version"] == project["version"]
    assert MANIFEST["requirements"] == project["dependencies"]
    assert not any("==" in requirement for requirement in MANIFEST["requirements"])


@pytest.mark.parametrize(("name", "side"), [("icon.png", 256), ("icon@2x.png", 512)])
def test_the_brand_icon(name, side):
    with Image.open(INTEGRATION / "brand" / name) as image:
        assert (image.format, image.size) == ("PNG", (side, side))


@pytest.mark.parametrize("code", TEXTS)
def test_a_translation_is_complete_and_plain(code):
    assert placeholders(TEXTS[code]) == placeholders(ENGLISH)
    for path, text in leaves(TEXTS[code]):
        assert all(re.fullmatch(r"[a-z0-9]+(_[a-z0-9]+)*", key) for key in path)
        assert text
        assert text == text.strip()
        assert not re.search(r"https?://|<\w|\[%key|'\{\w+\}'", text), path


def test_every_code_has_its_text():
    event = ENGLISH["entity"]["event"]["proposal"]["state_attributes"]
    assert event["event_type"]["state"].keys() == set(State)
    assert event["reason"]["state"].keys() == set(Reason)
    assert ENGLISH["entity"]["sensor"]["status"]["state"].keys() == set(Status)
    assert ENGLISH["issues"].keys() == set(Problem)
    for flow in (
        ENGLISH["config"],
        ENGLISH["options"],
        ENGLISH["issues"]["model_retired"]["fix_flow"],
    ):
        assert flow["error"].keys() >= set(Failure) - {Failure.OFF, Failure.CAP}
        assert len(set(flow["error"].values())) == len(flow["error"])
    raised = re.findall(r'(?:\binvalid\(|DOMAIN,\s+translation_key=)"(\w+)"', SOURCE)
    assert ENGLISH["exceptions"].keys() == set(raised)
    script = (INTEGRATION / "frontend" / "second-thought-card.js").read_text()
    assert ENGLISH["common"].keys() == set(re.findall(r"common\.(\w+)", script))


async def test_entities_actions_and_forms_are_described(hass, model, add_satellite, open_options):
    await add_satellite("Kitchen")
    entry = await add_agent(hass, model)
    for entity in er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id):
        if entity.domain != "conversation":
            assert ENGLISH["entity"][entity.domain][entity.translation_key]["name"]
            assert ICONS["entity"][entity.domain][entity.translation_key]["default"]
    assert all(re.fullmatch(r"mdi:[a-z-]+", icon) for _, icon in leaves(ICONS))

    registered = hass.services.async_services_for_domain(DOMAIN)
    assert registered.keys() == ACTIONS.keys() == ICONS["services"].keys()
    for name, described in (await async_get_all_descriptions(hass))[DOMAIN].items():
        fields = ENGLISH["services"][name]["fields"]
        assert described["fields"].keys() == fields.keys() == set(registered[name].schema.schema)
        assert all(field.keys() == {"name", "description"} for field in fields.values())
        for field in ACTIONS[name]["fields"].values():
            selector.validate_selector(field["selector"])

    for step in ENGLISH["options"]["step"]["init"]["menu_options"]:
        texts, form = ENGLISH["options"]["step"][step], await open_options(entry, step)
        labels = texts.get("sections") or texts["data_description"]
        assert labels.keys() == set(form["data_schema"].schema)


def test_the_quality_scale_answers_every_rule():
    core = Path(components.__file__).parent / "esphome"
    ours, theirs = (
        yaml.safe_load((folder / "quality_scale.yaml").read_text())["rules"]
        for folder in (INTEGRATION, core)
    )
    assert ours.keys() >= theirs.keys()
    for answer in ours.values():
        assert answer == "done" or (
            answer["status"] in ("done", "exempt", "todo") and answer["comment"]
        )


def test_a_release_is_stamped():
    github = {
        "GITHUB_SERVER_URL": "https://example.invalid",
        "GITHUB_REPOSITORY": "someone/second-thought",
        "GITHUB_REF_TYPE": "tag",
        "GITHUB_REF_NAME": "v1.2.3",
    }
    stamp = [sys.executable, ROOT / "scripts" / "stamp_manifest.py"]
    output = subprocess.check_output(
        stamp, input=json.dumps(MANIFEST), text=True, env=os.environ | github
    )
    assert json.loads(output) == MANIFEST | {
        "version": "1.2.3",
        "documentation": "https://example.invalid/someone/second-thought#readme",
        "issue_tracker": "https://example.invalid/someone/second-thought/issues",
    }


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="The zip is made from a commit")
def test_the_zip_is_as_hacs_expects(tmp_path):
    path = tmp_path / json.loads((ROOT / "hacs.json").read_text())["filename"]
    subprocess.run([ROOT / "scripts" / "release-zip", path], check=True)
    with ZipFile(path) as archive:
        assert archive.namelist().count("manifest.json") == 1
        assert json.loads(archive.read("manifest.json"))["domain"] == DOMAIN
        assert {"__init__.py", "LICENSE", "brand/icon.png"} <= set(archive.namelist())
