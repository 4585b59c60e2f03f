"""`python -m companion.training.tableaux` measures the Death Valley reader."""

from collections import Counter
from pathlib import Path

import click
from companion.training.tableaux.deal import OWN_FONTS
from companion.training.tableaux.measure import PARTS, measure, timed

_HEADLINES = ("every name, hazard and star count right", "total right", "wrong total called final")


@click.command()
@click.option(
    "--seed", default=2038, show_default=True, help="Seeds 1, 2, 7, 77 and 2026 to 2037 were used for tuning."
)
@click.option("--count", default=200, show_default=True, type=click.IntRange(min=1))
@click.option(
    "--fonts",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of typefaces to print the cards in, instead of the project's two.",
)
@click.option("--baseline", default=0, type=click.IntRange(0), help="Time so many beside whole-photo OCR.")
def main(seed: int, count: int, fonts: Path | None, baseline: int) -> None:
    """Read and score synthetic tableaux, and print how many were right."""
    faces = (
        sorted(p for p in fonts.iterdir() if p.suffix in (".ttf", ".otf", ".woff")) if fonts else OWN_FONTS
    )
    if not faces:
        raise click.UsageError(f"{fonts} holds no .ttf, .otf or .woff file.")
    totals: Counter[str] = Counter()
    for number, counts in enumerate(measure(seed, count, faces)):
        totals += counts
        if faults := [key for key in counts if "wrong" in key]:
            click.echo(f"tableau {number}: {', '.join(faults)}", err=True)
        if (number + 1) % 20 == 0:
            click.echo(
                f"after {number + 1}: " + "; ".join(f"{key} {totals[key]}" for key in _HEADLINES), err=True
            )
    for key in _HEADLINES:
        click.echo(f"{key}: {totals[key]} of {count} ({totals[key] / count:.1%})")
    click.echo(f"\n{'':8}{'of':>6}{'wrong':>7}{'wrong but sure':>16}{'right but unsure':>18}")
    for part in ("rows", *PARTS):
        wrong, sure, unsure = (
            totals[f"{part} {how}"] for how in ("wrong", "wrong but sure", "right but unsure")
        )
        click.echo(f"{part:8}{count if part == 'rows' else totals['cards']:6}{wrong:7}{sure:16}{unsure:18}")
    if baseline:
        own, theirs = timed(seed, baseline, faces)
        click.echo(f"\nSeconds a tableau: {own:.2f}; the baseline's: {theirs:.2f}; ratio: {own / theirs:.3f}")


if __name__ == "__main__":
    main()
