import pytest

from sheetlife.patterns import place


@pytest.fixture
def read(tmp_path):
    """Places a file of this content, with no suffix to give its format away."""

    def place_content(content, suffix="", **universe):
        path = tmp_path / f"pattern{suffix}"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return place(path, **universe)

    return place_content


@pytest.fixture
def box(read):
    """A file's box, as rows of `*` and `.` parted by spaces."""
    return lambda content: " ".join(str(read(content, fit=True)).split())
