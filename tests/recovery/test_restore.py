import json
import stat
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest
from django.core.management import call_command

from ledger.errors import Refused
from ledger.models import OwedScrub
from tests.audit.handmade import audited, with_evaluation
from tests.audit.rich_site import MARKER
from tests.recovery.archives import rewritten, site_data
from tests.recovery.make_sample import UPLOAD, UPLOADED
from tests.recovery.plugin import POSTGRESQL
from trustindex.recovery.backing_up import back_up
from trustindex.recovery.files import Staging

pytestmark = pytest.mark.slow
STORED = sorted((Path(__file__).parent / "stored").glob("*/"))


def correct(site, reason="We misread it.", status=0):
    return site.run("correct", "ada", "a.1", "N", "--reason", reason, status=status)


def run_script(site, script, *words):
    start = "import django, json, os, sys; django.setup()\nfrom trustindex import cli\n"
    command = [sys.executable, "-c", f"{start}from trustindex.recovery import files\n{script}", *words]
    environment = site.environment | {"DJANGO_SETTINGS_MODULE": "trustindex.settings"}
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def exported(site, **options):
    site.run("export", "export")
    return audited(site.folder / "export", **options)


@pytest.mark.parametrize("stored", STORED, ids=lambda folder: folder.name)
def test_what_an_earlier_release_stored_still_opens_and_goes_on(stored, new_site):
    old, site = audited(stored / "export"), new_site()
    site.run("restore", stored / "backup.zip", "--export", stored / "export")
    assert (site.folder / "data/uploads" / UPLOAD).read_bytes() == UPLOADED
    correct(site)
    new = exported(site, key=old.key, since=old.note)
    assert [findings.scores["agents"][0]["overall"] for findings in (old, new)] == [100.0, 50.0]


def test_everything_comes_back_the_same_and_is_never_overwritten(sample, new_site):
    site = new_site()
    assert site.run("restore", sample / "backup.zip", "--export", sample / "export").stderr == ""
    assert (
        "already has data" in site.run("restore", sample / "backup.zip", "--nothing-newer", status=1).stderr
    )
    assert "password" not in site.run("init").stdout
    site.run("backup", "again.zip")
    assert site_data(site.folder / "again.zip") == site_data(sample / "backup.zip")
    secrets = [site.folder / "data/secret-key", *site.folder.glob("data/log-*.key")]
    assert [stat.S_IMODE(path.stat().st_mode) for path in secrets] == [0o600, 0o600]


@pytest.mark.skipif(not POSTGRESQL, reason="runs when the suite is on PostgreSQL")
def test_a_site_moves_from_sqlite_to_postgresql_and_back(sample, new_site):
    backup = sample / "backup.zip"
    for postgresql in (True, False):
        site = new_site(postgresql)
        site.run("restore", backup, "--nothing-newer")
        site.run("backup", backup := site.folder / "moved.zip")
        assert site_data(backup) == site_data(sample / "backup.zip")


def test_it_needs_the_export_or_the_operators_word(sample, new_site):
    assert "--nothing-newer" in new_site().run("restore", sample / "backup.zip", status=2).stderr


def test_a_newer_export_brings_its_redactions_and_stops_the_old_key_until_the_way_out(sample, new_site):
    lost, site = new_site(), new_site()
    lost.run("restore", sample / "backup.zip", "--nothing-newer")
    old = audited(sample / "export")
    size, seq = old.checkpoint.size, old.replay.history.dossiers[1].revisions[-1].seq
    text = json.loads((sample / "export/bodies.jsonl").read_bytes().split(b"\n")[seq])["reason"].split()[0]
    assert text.startswith(MARKER)
    correct(lost)
    lost.run("redact", seq, "--reason", "A court ordered it.")
    newer = exported(lost)

    told = site.run("restore", sample / "backup.zip", "--export", lost.folder / "export").stdout
    for part in (
        "lacks 2 entries",
        f"  {size}  ",
        "correction.published",
        f"to entries {seq}.",
        "continue_log",
    ):
        assert part in told
    assert "continue_log" in correct(site, status=1).stderr
    site.run("export", "export", status=1)
    site.run("backup", "held.zip")
    assert text not in str(site_data(site.folder / "held.zip"))
    assert not any(text.encode() in path.read_bytes() for path in site.folder.glob("data/db.sqlite3*"))

    site.run("continue_log", "--reason", "The disk failed.")
    correct(site)
    after = exported(site)
    assert after.replay.breaks.found[0].last_checkpoint == newer.checkpoint
    assert after.replay.redactions.reasons[seq] == "A court ordered it."
    site.run("self_audit")

    # The first backup's key has now been retired.
    late = new_site()
    late.run("restore", sample / "backup.zip", "--export", site.folder / "export")
    assert "continue_log" in correct(late, status=1).stderr


def test_a_restore_whose_scrub_fails_still_says_what_it_did(db, tmp_path, capsys):
    back_up(tmp_path / "backup.zip")
    # As a restore leaves the site at its commit, when the export had a newer redaction.
    OwedScrub.objects.create()
    Staging().await_commit()
    with mock.patch("trustindex.recovery.restoring.scrub_database", side_effect=Refused("It may linger.")):
        call_command("restore", tmp_path / "backup.zip", "--nothing-newer")
    told = capsys.readouterr()
    assert (told.out.startswith("Restored"), told.err) == (True, "It may linger.\n")


def test_a_newer_checkpoint_in_the_data_directory_outweighs_the_operators_word(sample, new_site):
    before, after = new_site(postgresql=False), new_site()
    before.run("restore", sample / "backup.zip", "--nothing-newer")
    correct(before)
    for path in before.folder.glob("data/db.sqlite3*"):
        path.unlink()
    (before.folder / "data").rename(after.folder / "data")
    assert "Publishing has stopped" in after.run("restore", sample / "backup.zip", "--nothing-newer").stderr


def replacing(member, old, new):
    def edit(files, manifest):
        assert old in files[member]
        files[member] = files[member].replace(old, new)

    return edit


ALTERED_SCORE = replacing("tables/evaluations.score.jsonl", b'"50"', b'"99"')
DAMAGE = {
    "is stored as 99.0": ALTERED_SCORE,
    "do not fit this database": replacing("tables/evaluations.score.jsonl", b"]", b",1]"),
    "should have 2": lambda files, manifest: files.update({"tables/methodology.item.jsonl": b""}),
    "has no tables/auth.user.jsonl": lambda files, manifest: files.pop("tables/auth.user.jsonl"),
    "which no backup does": lambda files, manifest: files.update({"uploads/../../outside": b""}),
    "backup format 2": lambda files, manifest: manifest.update(format=2),
    "ledger.0099_later": lambda files, manifest: manifest["migrations"].append(["ledger", "0099_later"]),
}


def test_a_refused_restore_leaves_a_new_site_as_it_was(sample, new_site, tmp_path):
    site, sound = new_site(), sample / "backup.zip"
    site.run("init", "--empty")
    site.run("backup", "before.zip")
    (tmp_path / "short").write_bytes(sound.read_bytes()[:-100])
    attempts = {
        cause: [rewritten(sound, tmp_path / f"{number}.zip", edit), "--nothing-newer"]
        for number, (cause, edit) in enumerate(DAMAGE.items())
    } | {
        "is damaged, or is not a backup": [tmp_path / "short", "--nothing-newer"],
        "There is no file": [tmp_path / "nothing", "--nothing-newer"],
        "of another log": [sound, "--export", with_evaluation().write(tmp_path / "other")],
        "does not pass its audit": [sound, "--export", tmp_path],
    }
    # In one process, as starting up costs more than most refusals.
    script = "for words in json.loads(sys.argv[1]): assert cli.main(['restore', *words]) == 1"
    done = run_script(site, script, json.dumps(list(attempts.values()), default=str))
    assert done.returncode == 0, done.stderr
    assert [cause for cause in attempts if cause not in done.stderr] == []
    site.run("backup", "after.zip")
    assert site_data(site.folder / "after.zip") == site_data(site.folder / "before.zip")
    assert not (site.folder / "data/restoring").exists()

    site.run("restore", sound, "--nothing-newer")
    assert exported(site).note == (sample / "export/checkpoint").read_bytes()


def test_the_only_backup_can_be_restored_with_its_faults_on_show(sample, new_site, tmp_path):
    site, faulty = new_site(), rewritten(sample / "backup.zip", tmp_path / "faulty.zip", ALTERED_SCORE)
    assert "Restored with faults" in site.run("restore", faulty, "--nothing-newer", "--accept-faults").stdout
    assert "is stored as 99.0" in site.run("self_audit", status=1).stderr


def test_a_backup_from_before_some_migrations_is_migrated(sample, new_site, tmp_path):
    def set_back(files, manifest):
        manifest["migrations"].remove(["auth", "0012_alter_user_first_name_max_length"])
        manifest["migrations"] = [[app, name] for app, name in manifest["migrations"] if app != "audit"]
        manifest["tables"] = {
            label: table for label, table in manifest["tables"].items() if "audit." not in label
        }

    site = new_site()
    site.run("restore", rewritten(sample / "backup.zip", tmp_path / "older.zip", set_back), "--nothing-newer")
    site.run("backup", "again.zip")
    assert site_data(site.folder / "again.zip") == site_data(sample / "backup.zip")


OTHER_COMMANDS = [["init"], ["serve"], ["load_edition"], ["backup", "b"], ["scores"], ["migrate"]]


@pytest.mark.parametrize("step", ["unpack", "await_commit", "install"])
def test_a_restore_that_is_killed_stops_every_command_until_it_is_run_again(sample, new_site, step):
    site, words = new_site(), ["restore", sample / "backup.zip", "--nothing-newer"]
    script = f"files.Staging.{step} = lambda *given: os._exit(9); cli.main(sys.argv[1:])"
    assert run_script(site, script, *words).returncode == 9
    # A second try that is refused must not clear the mark of the first.
    refused = ["restore", str(sample / "export/key"), "--nothing-newer"]
    unsound = ["restore", str(sample / "backup.zip"), "--export", str(site.folder)]
    script = "for words in json.loads(sys.argv[1]): assert cli.main(words) == 1"
    done = run_script(site, script, json.dumps([refused, unsound, *OTHER_COMMANDS]))
    assert (done.returncode, done.stderr.count("was interrupted")) == (0, len(OTHER_COMMANDS)), done.stderr
    assert not list(site.folder.glob("data/log-*.key"))
    site.run(*words)
    correct(site)
