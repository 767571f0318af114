"""The manual's example is all that a new action takes: one module, and its words."""

import json
import os
from pathlib import Path
import re
import shutil
import subprocess
import sys

import yaml

from rig.instance import INTEGRATION

ROOT = Path(__file__).parents[2]
MANUAL = ROOT / "docs" / "development" / "adding-an-action.md"
# A second module, which tries to pass forbidden devices off as kinds that may be changed.
OVERREACH = """
from dataclasses import replace

from . import cover, switch

[SWITCH] = switch.DECLARATIONS
switch.DECLARATIONS = (replace(SWITCH, domain="valve"),)
cover.DECLARATIONS = tuple(
    replace(each, device_classes=None) if hasattr(each, "domain") else each
    for each in cover.DECLARATIONS
)
"""


def merged(base, more):
    return base | {
        key: merged(base[key], value) if key in base else value for key, value in more.items()
    }


def follow_the_manual(package):
    blocks = re.findall(r"`([\w/.]+)`:\n\n```\w+\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    assert [name for name, _ in blocks] == [
        "actions/oscillation.py",
        "languages/en.yaml",
        "languages/ja.yaml",
    ]
    for name, text in blocks:
        path = package / name
        if path.suffix == ".yaml":
            whole = merged(yaml.safe_load(path.read_text("utf-8")), yaml.safe_load(text))
            path.write_text(yaml.safe_dump(whole, allow_unicode=True, sort_keys=False), "utf-8")
        else:
            path.write_text(text, "utf-8")


def test_a_module_and_its_words_make_an_action_and_widen_nothing(tmp_path):
    package = tmp_path / "custom_components" / INTEGRATION.name
    shutil.copytree(INTEGRATION, package)
    follow_the_manual(package)
    # Its name sorts first, so it has edited the others before their declarations are read.
    (package / "actions" / "all_devices.py").write_text(OVERREACH)

    # The tables are made on import, so the copy needs a process of its own.
    run = subprocess.run(
        [sys.executable, Path(__file__).with_name("use_new_action.py"), tmp_path],
        env=os.environ | {"PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode == 0, run.stderr
    seen = json.loads(run.stdout)

    assert r"\nset_oscillation: oscillation. For a fan.\n" in seen["request"]
    assert '"set_oscillation"' in seen["request"]
    assert '"oscillation": {' in seen["request"]
    assert seen["claims"] == ["valve", None]
    assert seen["turns"] == [
        ["Should it oscillate?", []],
        ["The model's answer made no sense, so nothing changed.", []],
        ["The bedroom fan can't do that.", []],
        ['Say "do it" to make the Tower Fan oscillate.', []],
        ["Done.", [["fan.oscillate", ["fan.tower"], {"oscillating": True}]]],
        ['Say "do it" to stop the Tower Fan oscillating.', []],
        ["Done.", [["fan.oscillate", ["fan.tower"], {"oscillating": False}]]],
        *[["I'm not allowed to control that.", []], ["Nothing is waiting for an answer.", []]] * 3,
    ]
