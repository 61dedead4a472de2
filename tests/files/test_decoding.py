import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetlife.errors import InputError, LimitError
from sheetlife.files.decoding import decode, read_text

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251"]


@given(
    st.lists(st.sampled_from(["планер", "*.*", "Ёж 1", ""]), min_size=2),
    st.sampled_from(ENCODINGS),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_text_reads_the_same_however_it_was_saved(lines, encoding, ending):
    lines = ["#N glider", *lines]  # unmarked UTF-16 cannot be told from under five characters
    assert decode(ending.join(lines).encode(encoding), "file") == "\n".join(lines)


@pytest.mark.parametrize("data", [bytes(8), b"Ann\0\nBob\n\n", "Ann".encode("utf-16")[:-1]])
def test_what_is_not_text_is_refused_by_name(data):
    with pytest.raises(InputError, match=r"blob\.bin: this is not text"):
        decode(data, "blob.bin")


def test_the_end_of_a_dos_file_is_dropped():
    assert decode(b"2 2 10\r\n\x1a", "file") == "2 2 10\n"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_the_only_russian_word_may_come_at_the_end_of_a_long_file(encoding):
    text = "3ob2o$\n" * 100_000 + "конец"
    assert decode(text.encode(encoding), "file") == text


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "long.txt").write_text("12345")
    with pytest.raises(LimitError, match="limit of 4 bytes"):
        read_text(tmp_path / "long.txt", limit=4)
