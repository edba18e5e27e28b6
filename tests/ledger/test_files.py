import pytest

from ledger.errors import Refused
from ledger.files import whole_file, write_whole


def test_a_file_and_its_folder_are_made(tmp_path):
    path = tmp_path / "new" / ("n" * 250)
    write_whole(path, b"one")
    write_whole(path, b"two")
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"two"]


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "kept"
    path.write_bytes(b"old")

    def fail_halfway():
        with whole_file(path) as file:
            file.write(b"new")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail_halfway()
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_a_private_file_is_private_while_it_is_written(tmp_path):
    with whole_file(tmp_path / "key", private=True):
        assert [file.stat().st_mode & 0o077 for file in tmp_path.iterdir()] == [0]


def test_a_folder_in_the_way_is_a_refusal(tmp_path):
    (tmp_path / "out").mkdir()
    with pytest.raises(Refused, match=r"Cannot write .*out: Is a directory"):
        write_whole(tmp_path / "out", b"x")
    assert [file.name for file in tmp_path.iterdir()] == ["out"]


def test_a_private_file_clears_abandoned_drafts_and_spares_one_in_use(tmp_path):
    (tmp_path / ".monday.0123456789abcdef.trustindex-draft").write_bytes(b"private")
    (tmp_path / ".notes.0123456789abcdef").write_bytes(b"another program's")
    with whole_file(tmp_path / "slow", private=True), whole_file(tmp_path / "quick", private=True):
        pass
    assert {file.name for file in tmp_path.iterdir()} == {".notes.0123456789abcdef", "slow", "quick"}
