"""`scripts/benchmark largest`: what the largest photos cost to read, and larger ones to refuse."""

import json
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

import click
from companion.dataset.sample import JOURNEYS, PHOTOS
from companion.training.benchmark import costs
from companion.training.benchmark.report import aligned
from PIL import Image

from companion.box import open_box
from companion.vision.photos.limits import MAX_MEGABYTES

USUAL, LARGEST, TOO_LARGE = (4032, 3024), (16320, 12240), (18816, 13824)  # 12, 200 and 260 megapixels
# In tiles, as phones write it.
HEIC = {"tile_size": 512, "quality": 60, "chroma": 420, "enc_params": {"preset": "ultrafast"}}
AT_ONCE = """
from concurrent.futures import ThreadPoolExecutor
from companion.box import open_box
from companion.vision.photo import open_photo
print(len(list(ThreadPoolExecutor().map(open_photo, map(Path, sys.argv[1:])))), "decoded")
"""


@cache
def _scene(size: tuple[int, int]) -> Image.Image:
    with Image.open(PHOTOS["win"]) as photo:
        return photo.resize(size, Image.Resampling.BILINEAR)


def _saved(size: tuple[int, int], kind: str, **options: object) -> Callable[[Path], None]:
    return lambda path: _scene(size).save(path, kind, **options)


def _flat(kind: str, **options: object) -> Callable[[Path], None]:
    return lambda path: Image.new("RGB", TOO_LARGE).save(path, kind, **options)


def _too_heavy(start: bytes) -> Callable[[Path], None]:
    def write(path: Path) -> None:
        with path.open("wb") as file:
            file.write(start)
            file.truncate(2 * MAX_MEGABYTES * 10**6)

    return write


FILES = {
    "12mp.jpg": _saved(USUAL, "JPEG", quality=92),
    "12mp.heic": _saved(USUAL, "HEIF", **HEIC),
    "200mp.jpg": _saved(LARGEST, "JPEG", quality=92),
    "200mp-progressive.jpg": _saved(LARGEST, "JPEG", quality=92, progressive=True),
    "200mp.heic": _saved(LARGEST, "HEIF", **HEIC),
    "200mp.png": _saved(LARGEST, "PNG", compress_level=4),
    "260mp.jpg": _flat("JPEG"),
    "260mp.heic": _flat("HEIF", **HEIC | {"tile_size": 1024}),
    "260mp.png": _flat("PNG", compress_level=1),
    "200mb.jpg": _too_heavy(b"\xff\xd8\xff\xe0"),
    "200mb.mp4": _too_heavy(b"\0\0\0\x18ftypmp42"),
}


@click.command()
@click.option("--keep", type=Path, metavar="DIR", help="Keep the photos here, and reuse those already here.")
def largest(keep: Path | None) -> None:
    """Time and peak memory of `companion check` on the largest photos, and on those that it refuses."""
    folder = keep or Path(click.get_current_context().with_resource(tempfile.TemporaryDirectory()))
    folder.mkdir(parents=True, exist_ok=True)
    for name, write in FILES.items():
        if not (folder / name).exists():
            click.echo(f"Making {name}", err=True)
            write(folder / "draft")
            (folder / "draft").replace(folder / name)
    _scene.cache_clear()
    rows = [["", "MB", *costs.HEADINGS, "result"]]
    with costs.new_home():
        open_box(sample=True)  # made once, and not at the first photo's cost
        for name in FILES:
            cost = costs.of_command("check", folder / name, "--sample", "--json")
            rows.append([name, f"{(folder / name).stat().st_size / 1e6:.1f}", *cost.cells, _result(cost)])
    cost = costs.of_script(AT_ONCE, [folder / "200mp.heic"] * 4)
    rows.append(["4 × 200mp.heic at once", "", *cost.cells, cost.output.strip()])
    click.echo("The photos are the sample edition's SYNTHETIC one, enlarged.")
    click.echo(aligned(rows))


def _result(cost: costs.Cost) -> str:
    if not cost.output:
        return f"status {cost.status}: {cost.errors.split('. ')[0].split(' ', 1)[-1].strip()}"
    answer = json.loads(cost.output)
    right = sum(day["card"] == card for day, card in zip(answer["days"], JOURNEYS["win"], strict=False))
    return f"{answer['verdict']}, {right} cards right"
