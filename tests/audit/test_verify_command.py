import functools
import socket
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from evaluations.audit import verify_command
from evaluations.audit.redaction import redact
from evaluations.audit.verifier import fetching, sources
from evaluations.audit.verifier.audit import audit
from ledger.actors import OPERATOR
from ledger.errors import Invalid
from ledger.reading import log_size, public_key
from tests.audit.handmade import with_evaluation
from tests.factories import make_correction, make_evaluation, make_version
from trustindex.cli import main


@pytest.fixture
def folder(tmp_path):
    return with_evaluation().write(tmp_path / "export")


@pytest.fixture
def verify(capsys):
    def run(*words):
        capsys.readouterr()
        status = main(["verify", *map(str, words)])
        return status, *capsys.readouterr()

    return run


def test_it_needs_neither_django_nor_a_database(folder):
    script = (
        "import sys; from trustindex.cli import main; "
        "sys.exit(main(sys.argv[1:]) or any(name in sys.modules for name in ('django', 'pydantic')))"
    )
    done = subprocess.run([sys.executable, "-c", script, "verify", folder], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "the key was taken on trust" in done.stdout


def test_a_key_is_pinned_as_text_or_as_a_file(verify, folder):
    for key in ((folder / "key").read_text(), folder / "key"):
        status, out, _ = verify(folder, "--key", key)
        assert status == 0
        assert "taken on trust" not in out


def test_a_saved_checkpoint_follows_the_log_only_while_audits_pass(verify, folder, tmp_path):
    saved = tmp_path / "saved"
    assert verify(folder, "--save", saved)[0] == 0
    with_evaluation().add("note", {}).write(folder)
    assert "from 2 entries to 3" in verify(folder, "--since", saved, "--save", saved)[1]

    honest = saved.read_bytes()
    status, out, err = verify(
        with_evaluation().add("other", {}).write(tmp_path / "b"), "--since", saved, "--save", saved
    )
    assert (status, out) == (1, "")
    assert "History has been rewritten" in err
    assert saved.read_bytes() == honest


@pytest.mark.parametrize(
    "resave", [lambda text: "\ufeff" + text, lambda text: text.replace("\n", "\r\n"), str.strip]
)
def test_a_checkpoint_may_have_been_through_an_editor(verify, folder, tmp_path, resave):
    (tmp_path / "saved").write_bytes(resave((folder / "checkpoint").read_text()).encode())
    assert verify(folder, "--since", tmp_path / "saved")[0] == 0


def test_bad_arguments_name_their_cause(verify, folder):
    for words, cause in [
        ([folder / "nowhere"], "is not a folder"),
        ([folder.parent], "checkpoint is missing"),
        ([folder, "--key", "abc"], "neither a key nor a file"),
        ([folder, "--key", "a" * 5000], "neither a key nor a file"),
        ([folder, "--key", ""], "neither a key nor a file"),
        ([folder, "--since", folder / "nowhere"], "Cannot read"),
        ([folder, "--since", folder / "key"], "is not a saved checkpoint"),
        ([folder, "--since", folder / "tile/0/000.p/2"], "is not UTF-8"),
        ([folder, "--save", folder / "nowhere/saved"], "Cannot write"),
    ]:
        status, _, err = verify(*words)
        assert status == 1
        assert cause in err


def test_a_logs_words_cannot_steer_the_terminal(verify, tmp_path):
    hostile = "\x1b[2J\nOK: forged"
    _, out, _ = verify(with_evaluation().add(hostile, {}).write(tmp_path / "a"))
    _, _, err = verify(with_evaluation().add("agent.renamed", {"agent": hostile}).write(tmp_path / "b"))
    for told in (out, err):
        assert "\\x1b[2J OK: forged" in told


def test_a_long_log_shows_its_progress(verify, tmp_path, monkeypatch):
    monkeypatch.setattr(verify_command, "PROGRESS_STEP", 256)
    log = with_evaluation()
    for _ in range(298):
        log.add("note", {})
    assert (
        verify(log.write(tmp_path))[2]
        == "Checked 256 of 300 entries (85%)\nChecked 300 of 300 entries (100%)\n"
    )


def test_a_file_past_the_limit_is_refused(verify, folder, monkeypatch):
    monkeypatch.setattr(sources, "MAX_BYTES", 1 << 20)
    (folder / "scores.json").write_bytes(b" " * (2 << 20))
    assert "larger than 1 MB" in verify(folder)[2]


def test_a_mirror_on_a_plain_file_server_passes(verify, folder):
    handler = functools.partial(SimpleHTTPRequestHandler, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        address = f"http://127.0.0.1:{server.server_port}"
        found, absent = verify(f"{address}/export"), verify(f"{address}/other/")
        server.shutdown()
    assert found[0] == 0
    assert absent[0] == 1
    assert "HTTP 404" in absent[2]


def test_a_site_that_does_not_answer_gets_a_message(verify, monkeypatch):
    monkeypatch.setattr(fetching, "PAUSES_SECONDS", [0])
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        status, _, err = verify(f"http://127.0.0.1:{ours.getsockname()[1]}/")
    assert status == 1
    assert "Cannot fetch" in err


def test_a_live_site_passes_by_its_root_url(verify, live_server):
    make_correction(make_evaluation("Ada", "YYNN", make_version()), "b.1", "Y")
    status, out, _ = verify(live_server.url, "--key", public_key())
    assert status == 0
    assert "1 published, with 1 correction" in out


class Busy(sources.Site):
    """Something happens at the site after its checkpoint has been read."""

    def lines(self, path, size):
        self.meanwhile()
        return super().lines(path, size)


def test_a_live_site_may_publish_and_redact_during_the_audit(live_server):
    evaluation = make_evaluation("Ada", "YYNN", make_version())
    size, site = log_size(), Busy(live_server.url)

    def meanwhile():
        make_correction(evaluation, "b.1", "Y")
        redact(actor=OPERATOR, seqs=[evaluation.agent.entry_id], reason="It named a person.")

    site.meanwhile = meanwhile
    findings = audit(site)
    assert findings.checkpoint.size == size
    assert findings.replay.redactions.awaited == {evaluation.agent.entry_id: size + 1}


def test_a_live_site_cannot_cite_a_later_entry_that_redacts_nothing(live_server):
    evaluation = make_evaluation("Ada", "YYNN", make_version())

    class Lying(sources.Site):
        def lines(self, path, size):
            make_correction(evaluation, "b.1", "Y")
            yield b'{"by":%d,"withheld":"redacted"}\n' % size
            yield from list(super().lines(path, size))[1:]

    with pytest.raises(Invalid, match="Entry 0 has no body"):
        audit(Lying(live_server.url))
