"""What Windows and macOS do differently, as far as another system can tell. mypy checks as Windows too."""

import ast
import mimetypes
import re
from pathlib import Path

import pytest
from serving import ScriptedReader, new_app, open_queue

ROOT = Path(__file__).parents[2]
FILES = [
    path
    for folder in ("companion", "dataset", "docs", "models", "scripts", "tests", "training", "web")
    for path in (ROOT / folder).rglob("*")
    if "__pycache__" not in path.parts
]


def unportable(source):
    """Windows' default encoding is not UTF-8, and its OpenCV opens no path beyond that encoding."""
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        said = ast.unparse(call.func)
        modes = [each.value for each in call.args if isinstance(each, ast.Constant)]
        text = said.endswith((".read_text", ".write_text")) or (
            (said == "open" or said.endswith(".open")) and {"r", "w", "a", "x"} & set(modes)
        )
        encoded = any(each.arg == "encoding" for each in call.keywords) or "utf-8" in modes
        if (text and not encoded) or said in ("cv2.imread", "cv2.imwrite"):
            yield call.lineno


def test_files_are_opened_in_ways_that_work_on_windows():
    assert list(unportable("a.read_text()\na.open('w')\ncv2.imread(a)\na.open('rb')")) == [1, 2, 3]
    sources = [path for path in FILES if path.suffix == ".py" and ROOT / "tests" not in path.parents]
    assert [f"{path}:{line}" for path in sources for line in unportable(path.read_bytes())] == []


def test_every_file_of_the_project_can_exist_on_windows_and_macos():
    refused = re.compile(r'[<>:"|?*\\]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE)
    assert [path for path in FILES if refused.search(path.name) or path.is_symlink()] == []
    assert len({str(path).casefold() for path in FILES}) == len(FILES)


@pytest.mark.parametrize(("name", "kind"), [("send.js", "text/javascript"), ("base.css", "text/css")])
def test_a_wrong_file_type_in_the_windows_registry_does_not_break_the_page(name, kind):
    mimetypes.add_type("text/plain", Path(name).suffix)
    with new_app(open_queue(ScriptedReader()))[0].test_client().get(f"/static/{name}") as response:
        assert response.mimetype == kind
