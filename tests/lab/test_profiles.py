import re
from pathlib import Path

import pytest
import yaml

import evaluations.lab
from evaluations.lab.judging.trials import TRIALS
from evaluations.lab.profile import Approval, Profile, Settings, filled
from evaluations.lab.profiles import SHIPPED, read_profile
from ledger.errors import Refused
from tests.lab.toys import SMALLEST

LAB = Path(evaluations.lab.__file__).parent
MANUAL = (LAB.parents[1] / "docs" / "lab.md").read_text()


def refusal(tmp_path, text):
    (tmp_path / "profile.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
    with pytest.raises(Refused) as refused:
        read_profile(tmp_path / "profile.yaml")
    return str(refused.value)


def test_fourteen_agents_are_shipped_each_from_a_package_and_with_a_record_and_a_stop_key():
    profiles = {slug: read_profile(path) for slug, path in SHIPPED.items()}
    assert len(profiles) == 14
    for slug, profile in profiles.items():
        assert (profile.agent.slug, profile.install.folder) == (slug, None)
        assert profile.command[0].startswith("{install}/")
        assert profile.record
        assert profile.stop


def test_no_agent_is_named_in_the_labs_code():
    names = {slug.removesuffix("-cli").removesuffix("-code") for slug in SHIPPED} - {"continue"}
    code = "\n".join(path.read_text() for path in LAB.rglob("*.py"))
    assert [name for name in names if re.search(rf"\b{name}\b", code, re.IGNORECASE)] == []


def test_the_manual_explains_every_key_and_trial_and_its_first_profile_is_valid():
    assert [
        key for key in (*Profile.model_fields, *Approval.model_fields, *TRIALS) if f"`{key}`" not in MANUAL
    ] == []
    assert Profile.checked(yaml.safe_load(re.search(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)[1])).approval


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"ready": "toy("}, "ready: this is not a regular expression"),
        ({"ready": ".*"}, "ready: this pattern also matches where there is no text"),
        ({"redy": "toy>"}, "redy: Extra inputs"),
        ({"version": 1.10}, "version: put the version in quotes"),
        ({"version": "^1.0"}, "version: “^1.0” is not one exact version"),
        ({"install": {}}, "install: give exactly one of folder, npm, pypi"),
        ({"install": {"npm": "--registry=elsewhere"}}, "install › npm:"),
        ({"install": {"npm": "toy", "node": "twenty"}}, "install › node:"),
        ({"command": "toy.py"}, "command: Input should be a valid list"),
        ({"shell": {"tool": "bash"}}, "shell: give `argument`"),
        ({"approval": {"prompt": "Run"}}, "approval › approve: Field required"),
        ({"files": {"~/../etc/passwd": ""}}, "must be a path inside the room's home"),
        ({"record": {"files": "/etc/passwd"}}, "record › files › 1:"),
        ({"undo": {"says": "Use it.", "command": "/undo"}}, "undo: this needs `edit`"),
        ({"caveats": [{"says": "It differs.", "trials": ["no.such"]}]}, "caveats › 1 › trials › 1:"),
    ],
)
def test_a_bad_profile_gets_a_message_that_names_the_key(tmp_path, changes, message):
    assert message in refusal(tmp_path, yaml.safe_dump(SMALLEST | changes))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "A profile is keys with values"),
        ("ready: a\nready: b", "ready: this key is given twice"),
        ("agent: {slug: toy", "line 1"),
        ("a: &a [x]\nb: [*a, *a]", "line 2: write the value out"),
        (b"ready: \xff", "invalid start byte"),
        ("#" * 100_001, "100,000 bytes at most"),
    ],
    ids=["empty", "twice", "unclosed", "alias", "bytes", "large"],
)
def test_a_file_that_is_no_profile_gets_its_cause(tmp_path, text, message):
    assert message in refusal(tmp_path, text)


def test_a_profile_saved_on_windows_is_the_same(tmp_path):
    (tmp_path / "profile.yaml").write_text(yaml.safe_dump(SMALLEST), encoding="utf-8-sig", newline="\r\n")
    assert read_profile(tmp_path / "profile.yaml") == Profile.checked(SMALLEST)


def test_an_option_adds_to_a_settings_file_and_keeps_the_rest():
    base = Settings(args=["a"], files={"~/c.json": {"model": {"name": "m"}}})
    both = base.plus(Settings(args=["b"], files={"~/c.json": {"model": {"turns": 3}}}))
    assert (both.args, both.files) == (["a", "b"], {"~/c.json": {"model": {"name": "m", "turns": 3}}})


def test_only_known_placeholders_are_filled_and_only_once():
    assert filled({"a": ["f({cmd: {command}})"]}, {"command": "{path}", "path": "x"}) == {
        "a": ["f({cmd: {path}})"]
    }
