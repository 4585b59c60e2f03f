"""One device's look at one box, and which claims it may see there."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from companion.app.table.shared_table import Table
from companion.box import Box, claims
from companion.box.claims import Claim, S
from companion.box.table import on_table
from companion.box.table.on_table import Shown


@dataclass(frozen=True)
class Visit:
    table: Table
    box: Box
    """The table's own, or the sample beside it."""
    phone: str

    @property
    def is_tryout(self) -> bool:
        return self.box is not self.table.box

    @contextmanager
    def one_moment(self) -> Iterator[None]:
        """Around all the reads of a page. A claim taken back between two would show its private board."""
        with self.table.box.reading(), self.box.reading():
            yield

    def shown(self, key: str) -> Shown | None:
        """How this claim lies on the table, if it does."""
        found = on_table.shown(self.table.box)
        return found if found and found.claim == key else None

    def viewer(self, key: str) -> str:
        """For looking, never for editing: every device sees the claim on the table as its owner does."""
        return found.owner if (found := self.shown(key)) else self.phone

    def sees_at_table(self, key: str) -> bool:
        """A claim's owner sees it on a page of its own, and the rest on the table screen."""
        return bool((found := self.shown(key)) and (found.by_table or found.owner != self.phone))

    def own(self, kind: type[S], key: str) -> Claim[S]:
        return claims.get(self.box, kind, key, self.phone)

    def visible(self, kind: type[S], key: str) -> Claim[S]:
        return claims.get(self.box, kind, key, self.viewer(key))

    def picture(self, kind: type[S], key: str, name: str) -> bytes:
        with self.one_moment():
            return claims.picture(self.box, self.visible(kind, key), name)
