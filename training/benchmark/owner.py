"""A careful owner at the map editor, who sees only what its page is sent, and whose taps are counted."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import combinations, permutations
from typing import Any

from companion.app.board import doubts, editor, view
from companion.box import Box
from companion.ten_days import OCEANS, PARKS, Asks, Board, Fact, Topic
from companion.ten_days.facts import fact_id
from companion.ten_days.regions import REGIONS, Coverage, Region

FROM_A_LIST = 2  # taps to open a list and to choose from it


@dataclass(frozen=True)
class TrueMap:
    colours: Mapping[str, object]
    """Any mark that is equal for parks of one colour."""
    borders: Collection[tuple[str, str]]
    """Each pair sorted."""
    coasts: Collection[tuple[str, str]]

    def holds(self, fact: Fact) -> bool:
        """Of any fact but a named colour, and a table's call."""
        a, b = fact.subject
        if fact.topic is Topic.BETWEEN:
            return not any(all((min(end, p), max(end, p)) in self.borders for end in (a, b)) for p in PARKS)
        if fact.topic is Topic.ALIKE:
            return fact.value == (self.colours[a] == self.colours[b])
        return fact.value == ((a, b) in (self.borders if fact.topic is Topic.BORDER else self.coasts))

    def faults(self, board: Board) -> list[str]:
        """The ids of what the board has wrong, or does not know."""
        pairs = list(combinations(sorted(PARKS), 2))
        colours = {park: board.colour(park) for park in PARKS}
        return [
            *(fact_id(Topic.COLOUR, park) for park in PARKS if colours[park] is None),
            *(
                fact_id(Topic.ALIKE, a, b)
                for a, b in pairs
                if (colours[a] == colours[b]) != (self.colours[a] == self.colours[b])
            ),
            *(fact_id(Topic.BORDER, *p) for p in pairs if board.borders(*p).holds != (p in self.borders)),
            *(
                fact_id(Topic.COAST, park, ocean)
                for park in PARKS
                for ocean in OCEANS
                if board.touches(park, ocean).holds != ((park, ocean) in self.coasts)
            ),
        ]


@dataclass
class Owner:
    """Changes everything on a park's card, though a mark on the map often does it in one tap less."""

    box: Box
    truth: TrueMap
    taps: Counter[str] = field(default_factory=Counter)

    def settle(self) -> None:
        words, region = self._words(), None
        for _ in REGIONS:
            if left := Coverage.of(self.box.board()).unfinished(region):
                self._settle(region := left[0], words)

    def settle_doubts(self) -> None:
        """Answers what the photo leaves unclear, and accepts the rest unseen."""
        skipped = list[str]()
        while doubt := (page := doubts.page(self.box, skipped))["doubt"]:
            answers = {}
            for question in doubt.questions:
                if question.kind is Asks.COLOUR:
                    answers[question.id] = self._words(bool(doubt.word))[self.truth.colours[doubt.parks[0]]]
                else:
                    true = question.kind is Asks.DRIVE or self.truth.holds(question.facts("yes")[0])
                    answers[question.id] = "yes" if true else "no"
            self.taps["doubts"] += 1 + (len(answers) > 1) * list(answers.values()).count("yes")
            if not doubts.answer(self.box, answers):
                skipped += answers
        doubts.accept_the_clear(self.box, page["fingerprint"])
        self.taps["accepting"] += 1

    def _words(self, in_doubt: bool = False) -> dict[object, str]:
        """The editor's word for each true colour: the reading that leaves the fewest parks to change."""
        opened = editor.opened(self.box, next(iter(REGIONS.values())))
        shown = {park: opened.review.entry(Topic.COLOUR, park).fact.value for park in PARKS}
        marks = list(dict.fromkeys(self.truth.colours.values()))
        readings = (
            dict(zip(marks, each, strict=False)) for each in permutations(c.word for c in opened.colours)
        )
        possible = (e for e in readings if in_doubt or e[self.truth.colours["Kenai Fjords"]] == "green")
        return max(possible, key=lambda each: sum(each[self.truth.colours[p]] == shown[p] for p in PARKS))

    def _settle(self, region: Region, words: Mapping[object, str]) -> None:
        def look() -> dict[str, Any]:
            return view.region(self.box, editor.opened(self.box, region))

        def tap(kind: str, entry: Mapping[str, Any], answer: bool | str, taps: int = 1) -> None:
            self.taps[kind] += taps
            said = answer if isinstance(answer, str) else "yes" if answer else "no"
            editor.change(self.box, region, entry["id"], said)

        shown = look()
        # The page itself opens the card of each park that has no colour.
        for park in region.parks:
            if (colour := shown["parks"][park]["colour"])["value"] is None:
                tap("colours", colour, words[self.truth.colours[park]])
        shown, on_a_card = look(), False
        for park in region.parks:
            before = self.taps.total()
            if (colour := shown["parks"][park]["colour"])["value"] != words[self.truth.colours[park]]:
                tap("colours", colour, words[self.truth.colours[park]])
            for ocean, coast in shown["parks"][park]["coasts"].items():
                if coast["value"] != ((park, ocean) in self.truth.coasts):
                    tap("coasts", coast, not coast["value"])
            for other in PARKS:
                true = (min(park, other), max(park, other)) in self.truth.borders
                if (border := shown["parks"][park]["borders"].get(other)) is None:
                    if true:
                        tap("borders", {"id": fact_id(Topic.BORDER, park, other)}, True, FROM_A_LIST)
                elif border["value"] != true:
                    tap("borders", border, true)
            if self.taps.total() > before:
                self.taps["choosing a park"] += 1
                shown, on_a_card = look(), True
        if drives := [drive for drive in shown["drives"] if drive["value"] is None]:
            self.taps["choosing a park"] += on_a_card
            for drive in drives:
                tap("unclear drives", drive, True)
        shown = look()
        unconfirmed = [park for park in region.parks if shown["parks"][park]["unconfirmed"]]
        editor.confirm(self.box, region, unconfirmed, shown["fingerprint"])
        self.taps["confirming a park"] += len(unconfirmed)
        editor.accept(self.box, region, shown["fingerprint"])
        self.taps["accepting"] += 1
