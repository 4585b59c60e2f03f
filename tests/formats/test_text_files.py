import pytest

from companion.errors import BadInput
from companion.formats.text_files import decode_text, read_names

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


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("names.txt", TEXT.replace("'", "’")),
        ("names.txt", f"# Our deck\n```\n{TEXT}\n```"),
        ("names.txt", f"Our deck\n\nCard name\n{TEXT}"),
        ("names.txt", "; ".join(NAMES)),
        ("names.txt", "\t".join(NAMES)),
        ("names.txt", "\n".join(f"{number}\t{name}" for number, name in enumerate(NAMES))),
        ("names.txt", "\n".join(f"{number}. {name}" for number, name in enumerate(NAMES, 1))),
        ("names.txt", "Set\tName\n" + "\n".join(f"Alpha\t{name}" for name in NAMES)),
        ("names.csv", f"sep=,\nOur deck\n\nNAME\n{TEXT}"),
        ("names.csv", "Our deck;;\ncard;name;notes\n" + "\n".join(f"A7;{name};" for name in NAMES)),
        ("names.csv", "name,notes\n" + "\n".join(f'"{name}",rare' for name in NAMES)),
        ("names.csv", "\n".join(f',"{name}",' for name in NAMES)),
    ],
)
def test_names_are_the_same_however_they_were_laid_out(tmp_path, file, text):
    (tmp_path / file).write_text(text, encoding="utf-8")
    assert read_names(tmp_path / file) == NAMES


@pytest.mark.parametrize(
    "names",
    [
        ["CARD", "NAME", "FISH"],
        ["Name, the Nameless", "Forest"],
        ["Jace, the Mind Sculptor", "Ajani, Caller of the Pride"],
        ["Borrowing 100,000 Arrows"],
        ["#1 Fan", "1. FC Köln", '"Ach! Hans, Run!" again'],
    ],
)
def test_a_name_that_looks_like_layout_is_kept(tmp_path, names):
    (tmp_path / "names.txt").write_text("\n".join(names), encoding="utf-8")
    assert read_names(tmp_path / "names.txt") == names


@pytest.mark.parametrize(
    "text", ["Forest\tLand\nDragon\tBeast", "Forest,Land\nDragon,Beast", '"Forest","Land"\n"Dragon","Beast"']
)
def test_columns_of_words_with_no_header_are_not_guessed_at(tmp_path, text):
    (tmp_path / "names.txt").write_text(text)
    with pytest.raises(BadInput, match="several columns and no header"):
        read_names(tmp_path / "names.txt")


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


def test_a_macintosh_file_keeps_its_accents(tmp_path):
    (tmp_path / "names.csv").write_bytes("Café\rDevil’s Hole\r".encode("mac_roman"))
    assert read_names(tmp_path / "names.csv") == ["Café", "Devil's Hole"]
