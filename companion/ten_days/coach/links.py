"""Every leg of a board at once, as bit masks: bit `i` stands for `NAMES[i]`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from companion.ten_days import geography, rulebook
from companion.ten_days.board import Board
from companion.ten_days.cards import AIRPLANE, MOTORHOME, OCEANS, PARKS, RULEBOOK, TRANSPORTS
from companion.ten_days.facts import Topic

NAMES = tuple(PARKS)
INDEX = {park: index for index, park in enumerate(NAMES)}
EVERY_PARK = (1 << len(NAMES)) - 1
FOOT, ANY_TRANSPORT = "foot", "any transport"

Rows = list[int]
"""For each park, the parks that it connects to."""


def mask(parks: Iterable[str]) -> int:
    return sum({1 << INDEX[park] for park in parks})


def members(parks: int) -> Iterator[int]:
    while parks:
        lowest = parks & -parks
        yield lowest.bit_length() - 1
        parks ^= lowest


class Reach:
    """One way to travel. It is mutual, and takes no park to itself."""

    def __init__(self, rows: Sequence[int]) -> None:
        self.rows = [row & ~(1 << park) for park, row in enumerate(rows)]

    def reach(self, parks: int) -> int:
        """The parks that any of these connects to."""
        if not parks & (parks - 1):
            return self.rows[parks.bit_length() - 1] if parks else 0
        reached = 0
        for table in self._by_byte:
            reached |= table[parks & 255]
            parks >>= 8
        return reached

    @cached_property
    def _by_byte(self) -> list[list[int]]:
        tables = []
        for first in range(0, len(self.rows), 8):
            table = [0]
            for row in self.rows[first : first + 8]:
                table += [reached | row for reached in table]
            tables.append(table)
        return tables


Links = Mapping[str, Reach]
"""By FOOT, by each transport, and by ANY_TRANSPORT."""


@dataclass(frozen=True)
class Views:
    """One board, with what is not known filled in three ways. Views that are equal are one object."""

    known: Links
    """Only the legs that the checker calls connected."""
    likely: Links
    """Also the open legs that the estimated map has. It has no colours, so this adds no flight."""
    possible: Links
    """All that the checker does not call broken."""
    gaps: bool
    """Whether any leg is open, besides the drives that are the table's call."""


def views(board: Board) -> Views:
    known_foot, possible_foot = _borders(board)
    apart = [
        (INDEX[fact.subject[0]], INDEX[fact.subject[1]])
        for fact in (*rulebook.STATED.values(), *board.answers.values())
        if fact.topic is Topic.BETWEEN
    ]
    likely_foot = _likely_borders(known_foot, possible_foot, apart)
    known_flights, possible_flights = _flights(board)
    known = {FOOT: known_foot, AIRPLANE: known_flights}
    likely = {FOOT: likely_foot, AIRPLANE: known_flights}
    possible = {FOOT: possible_foot, AIRPLANE: possible_flights}
    for ocean in OCEANS:
        holds = {park: board.touches(park, ocean).holds for park in NAMES}
        on_coast = mask(park for park in NAMES if holds[park])
        open_ = [park for park in NAMES if holds[park] is None]
        known[ocean] = _among(on_coast)
        likely[ocean] = _among(on_coast | mask(park for park in open_ if ocean in geography.oceans(park)))
        possible[ocean] = _among(on_coast | mask(open_))
    gaps = known != possible
    for view in (known, likely, possible):
        view[MOTORHOME] = _drives(view[FOOT], apart)
        for a, b in RULEBOOK["unclear_drives"]:
            call = board.fact(Topic.DRIVE, a, b)
            if call.value if call else view is possible:
                _join(view[MOTORHOME], INDEX[a], INDEX[b])
    certain = _links(known)
    guessed = certain if likely == known else _links(likely)
    return Views(certain, guessed, guessed if possible == likely else _links(possible), gaps)


def _links(rows: Mapping[str, Rows]) -> Links:
    carried = [a | b | c | d for a, b, c, d in zip(*(rows[way] for way in TRANSPORTS), strict=True)]
    return {way: Reach(each) for way, each in {**rows, ANY_TRANSPORT: carried}.items()}


def _borders(board: Board) -> tuple[Rows, Rows]:
    known, possible = [0] * len(NAMES), [0] * len(NAMES)
    for (a, first), (b, second) in combinations(enumerate(NAMES), 2):
        holds = board.borders(first, second).holds
        if holds:
            _join(known, a, b)
        if holds is not False:
            _join(possible, a, b)
    return known, possible


def _likely_borders(known: Rows, possible: Rows, apart: Sequence[tuple[int, int]]) -> Rows:
    likely = [known[a] | (possible[a] & mask(geography.neighbours(park))) for a, park in enumerate(NAMES)]
    # Two estimated borders may put a park between two that are known to have none.
    for a, b in apart:
        for middle in members(likely[a] & likely[b]):
            _part(likely, a, middle)
            _part(likely, b, middle)
    return likely


def _drives(borders: Rows, apart: Sequence[tuple[int, int]]) -> Rows:
    rows = list(map(Reach(borders).reach, borders))
    for a, b in apart:
        _part(rows, a, b)
    return rows


def _flights(board: Board) -> tuple[Rows, Rows]:
    """Colours are compared group by group, since inferring one comparison is slow."""
    told = {
        park
        for fact in (*rulebook.STATED.values(), *board.answers.values())
        if fact.topic in (Topic.COLOUR, Topic.ALIKE)
        for park in fact.subject
    }
    groups: dict[str, int] = {}
    for park in sorted(told, key=lambda park: (board.fact(Topic.COLOUR, park) is None, park)):
        leader = next((other for other in groups if board.alike(park, other).holds), park)
        groups[leader] = groups.get(leader, 0) | 1 << INDEX[park]
    known, possible = [1 << park for park in range(len(NAMES))], [EVERY_PARK] * len(NAMES)
    for leader, group in groups.items():
        unlike = sum(groups[other] for other in groups.keys() - {leader} if _differ(board, leader, other))
        for member in members(group):
            known[member], possible[member] = group, EVERY_PARK & ~unlike
    return known, possible


def _differ(board: Board, a: str, b: str) -> bool:
    return board.alike(a, b).holds is False


def _among(parks: int) -> Rows:
    return [parks if parks >> park & 1 else 0 for park in range(len(NAMES))]


def _join(rows: Rows, a: int, b: int) -> None:
    rows[a] |= 1 << b
    rows[b] |= 1 << a


def _part(rows: Rows, a: int, b: int) -> None:
    rows[a] &= ~(1 << b)
    rows[b] &= ~(1 << a)
