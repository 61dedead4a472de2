import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetlife.errors import InputError, LimitError, OutputError
from sheetlife.files import atomic_write, decode, read_text

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251"]


@given(
    st.lists(st.sampled_from(["планер", "*.*", "Ёж 1", ""]), min_size=2),
    st.sampled_from(ENCODINGS),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_text_reads_the_same_however_it_was_saved(lines, encoding, ending):
    assert decode(ending.join(lines).encode(encoding), "file") == "\n".join(lines)


@pytest.mark.parametrize("data", [bytes(8), b"Ann\0\nBob\n\n"])
def test_what_is_not_text_is_refused_by_name(data):
    with pytest.raises(InputError, match=r"blob\.bin: this is not text"):
        decode(data, "blob.bin")


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "long.txt").write_text("12345")
    with pytest.raises(LimitError, match="limit of 4 bytes"):
        read_text(tmp_path / "long.txt", limit=4)


def test_a_write_that_stops_leaves_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt), atomic_write(tmp_path / "new.txt") as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(os.name == "nt", reason="links and modes are POSIX's")
def test_a_replaced_file_keeps_its_mode_and_its_links(tmp_path):
    real, link = tmp_path / "real.txt", tmp_path / "link.txt"
    real.touch(mode=0o600)
    link.symlink_to(real)
    with atomic_write(link) as file:
        file.write(b"new")
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"new", 0o600)
    assert link.is_symlink()


def test_a_folder_is_not_written_over(tmp_path):
    with pytest.raises(OutputError, match="this is a folder"), atomic_write(tmp_path):
        pass
