import pytest

from companion.app.text_files import decode_text, read_names
from companion.errors import BadInput

NAMES = ["Séance", "Jace, the Mind Sculptor", "Devil's Hole"]
TEXT = "\n".join(NAMES)


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-32"),
        TEXT.replace("\n", "\r\n").encode("cp1252"),
        TEXT.replace("é", "e\u0301").replace(" ", "\xa0").encode(),
        TEXT.replace("\n", "  \n\n,,\n").encode(),
        TEXT.replace(NAMES[1], f'"{NAMES[1]}"').encode(),
        f"{TEXT}\n{TEXT.upper()}".encode(),
    ],
)
def test_names_are_the_same_however_they_were_saved(tmp_path, data):
    (tmp_path / "names.txt").write_bytes(data)
    assert read_names(tmp_path / "names.txt") == NAMES


def test_a_name_comes_back_as_the_file_spells_it(tmp_path):
    (tmp_path / "names.txt").write_bytes("Devil’s Hole\nDevil's Hole".encode("cp1252"))
    assert read_names(tmp_path / "names.txt") == ["Devil’s Hole"]


def test_a_missing_or_empty_names_file_names_the_cause(tmp_path):
    with pytest.raises(BadInput, match="Cannot open"):
        read_names(tmp_path / "names.txt")
    (tmp_path / "names.txt").write_text("\n \n")
    with pytest.raises(BadInput, match="no names"):
        read_names(tmp_path / "names.txt")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04...", "spreadsheet"),
        (b"\xff\xd8\xff\xe0", "picture"),
        (bytes(range(256)), "not text"),
        (TEXT.encode("utf-16")[:-1], "damaged"),
    ],
)
def test_a_file_that_is_not_text_says_what_it_is(data, cause):
    with pytest.raises(BadInput, match=cause):
        decode_text(data)
