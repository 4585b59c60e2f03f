"""`companion invite`: the join link and its QR code."""

import sys
from typing import TYPE_CHECKING

import click

from companion.box import open_box
from companion.cli.options import emit, wants_sample
from companion.errors import BadInput

if TYPE_CHECKING:
    from companion.server.http.invitation import Invitation


@click.command()
@click.option("--renew", is_flag=True, help="Make a new link. Every device must then scan again.")
def invite(renew: bool) -> None:
    """Show the join link again, or renew it. The server may be running."""
    from companion.app.table import join_link
    from companion.server.http.invitation import Invitation

    box = open_box(wants_sample())
    latest = Invitation.latest(box)
    if latest is None:
        raise BadInput("This box has no join link yet. `companion serve` makes one.")
    if renew:
        join_link.renew(box)
    show(latest, *["The old link no longer works."] * renew)


def show(invitation: "Invitation", *notes: str, **fields: str) -> None:
    """The join link is the first URL in the output: other programs rely on that."""
    from companion.server.http import qr

    (link, *others), sample = invitation.links, invitation.box.sample
    lines = [
        f"Join the table{' (sample edition)' if sample else ''}: {link}",
        "",
        qr.for_terminal(invitation.scanned, sys.stdout.encoding or "ascii", colour=sys.stdout.isatty()),
        "",
        invitation.advice,
    ]
    if invitation.https:
        lines.append(
            f"Browsers warn of the certificate. The code first shows the way past: {invitation.scanned}"
        )
    if others:
        lines += ["This laptop's other addresses (--name puts one in the QR code):"]
        lines += [f"  {other}" for other in others]
    data = {"url": link, "other_urls": others, "sample": sample, "qr": invitation.scanned, **fields}
    emit(data, "\n".join([*lines, *notes]))
