import errno
import os

import pytest

from hfplan.files import text
from hfplan.files.errors import InputError
from hfplan.files.text import read_text, replacing, write_text

WORDS = 'name = "\u00c4neas"\nwet = "8\u00bd"\n'


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_common_encoding_reads_alike(tmp_path, encoding, ending):
    (tmp_path / "f").write_bytes(WORDS.replace("\n", ending).encode(encoding))
    assert read_text(tmp_path / "f") == WORDS


def test_a_code_fence_is_dropped_and_lines_keep_their_numbers(tmp_path):
    (tmp_path / "f").write_text(f"```toml\n{WORDS}```\n", encoding="utf-8")
    assert read_text(tmp_path / "f") == f"\n{WORDS}"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        pytest.param(None, "cannot be read", id="missing"),
        pytest.param(b"\x89PNG\r\n\x1a\n\0abcdefgh", "not a text file", id="binary"),
        pytest.param(b" " * (text.MAX_FILE_BYTES + 1), "limit of 8 MB", id="huge"),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, data, cause):
    if data:
        (tmp_path / "ship.toml").write_bytes(data)
    with pytest.raises(InputError, match=f"ship.toml.*{cause}"):
        read_text(tmp_path / "ship.toml")


@pytest.mark.parametrize(
    ("mishap", "raised"),
    [
        (OSError(errno.ENOSPC, "No space left"), InputError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_full_disk_or_ctrl_c_leaves_the_old_file_whole(tmp_path, mishap, raised):
    path = tmp_path / "plan.toml"
    path.write_text("old")
    with pytest.raises(raised), replacing(path) as file:
        file.write(b"half of the new")
        raise mishap
    assert path.read_text() == "old"
    assert os.listdir(tmp_path) == ["plan.toml"]


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_writing_keeps_a_link_and_the_files_mode(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to(real)
    write_text(link, "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


@pytest.mark.parametrize("remark", ["\U0001f680" * 2, "\u20ac5", "\u2192 Ceres \u2713", "\u200b"])
def test_utf8_with_symbols_is_never_taken_for_another_encoding(tmp_path, remark):
    (tmp_path / "f").write_text(f"# {remark}\nyear = 3\n", encoding="utf-8")
    assert read_text(tmp_path / "f") == f"# {remark}\nyear = 3\n"
