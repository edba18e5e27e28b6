"""What the released commit stored opens under today's code, and its verifier passes today's log."""

import json

import pytest

from tests.released.sites import FILL_WITH_EVERYTHING, SAVE_API_REPLIES

pytestmark = pytest.mark.slow


def api_replies(site):
    site.run("shell", "--command", SAVE_API_REPLIES)
    return json.loads((site.folder / "replies.json").read_text())


def differences(old, new, place=""):
    """The places where `new` does not say what `old` said. It may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from differences(value, new[key], f"{place} {key}") if key in new else [f"{place} {key}"]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for number, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{place} {number}")
    elif (type(old), old) != (type(new), new):
        yield f"{place}: {old!r} became {new!r}"


def with_everything(site):
    site.run("init", "--empty")
    site.run("shell", "--command", FILL_WITH_EVERYTHING)
    return ["ada", "a.1", "Y", "--evidence", "https://example.org/manual"]


def with_the_starter(site):
    site.run("init")
    return ["aider", "record.actions", "N"]


@pytest.mark.parametrize("fill", [with_everything, with_the_starter])
def test_a_released_site_its_backup_and_its_export_open_verify_and_reply_the_same(
    fill, new_site, released, released_source
):
    old = new_site(source=released_source)
    correction = fill(old)
    backup, export = old.folder / "backup.zip", old.folder / "export"
    old.run("backup", backup)
    old.run("export", export)
    replies = api_replies(old)
    assert {reply["status"] for reply in replies.values()} <= {200, 404}
    assert replies["/api/v1/scores"]["json"]["agents"]

    restored = new_site()
    restored.run("verify", export)
    assert restored.run("restore", backup, "--export", export).stderr == ""
    assert list(differences(replies, api_replies(restored))) == []

    old.use_source(None)
    old.run("init")
    assert list(differences(replies, api_replies(old))) == []
    old.run("correct", *correction, "--reason", "We misread it.")
    old.run("self_audit")
    old.run("export", "later")
    for verifier in (restored, released):
        verifier.run("verify", old.folder / "later", "--key", export, "--since", export)


def test_the_released_verifier_passes_a_log_that_was_written_today(released, sample):
    assert "entries" in released.run("verify", sample / "export").stdout


def test_the_released_commands_run_the_released_source(released, released_source):
    where = released.run("shell", "--command", "import ledger; print(ledger.__file__)").stdout
    assert str(released_source / "ledger") in where


def test_a_reply_may_gain_keys_and_nothing_else():
    old = {"agents": [{"overall": 1}]}
    assert list(differences(old, {"agents": [{"overall": 1, "more": 2}], "next": None})) == []
    for agents in ([], [{}], [{"overall": 2}], [{"overall": True}], [{"overall": 1}] * 2):
        assert list(differences(old, {"agents": agents}))
