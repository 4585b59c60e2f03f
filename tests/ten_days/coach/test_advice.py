import random
from dataclasses import replace

import pytest
from companion.training.benchmark import games
from companion.training.benchmark.coach import deals
from companion.training.benchmark.referee import Foul
from journeys import OPEN, WIN, alike, border, colour, none_between

from companion.errors import BadInput
from companion.ten_days import STOCK, Board, Day, Outcome, check, parse_journey
from companion.ten_days.coach import words
from companion.ten_days.coach.coach import Coach
from companion.ten_days.coach.results import Replacements

NEW_BOX = Coach(Board())
SWAPPED = "Redwood, plane, Glacier, plane, Wrangell, Kenai, Glacier Bay, plane, Joshua Tree, Channel Islands"
STRAYS = ("Yellowstone", "Sequoia")


def win_with(**days):
    return [days.get(f"day{day}", card) for day, card in enumerate(parse_journey(WIN), 1)]


def move(advice):
    return advice.change and (advice.change.day, advice.change.card)


def test_a_win_needs_nothing_and_is_not_touched(sample):
    for coach in (sample, NEW_BOX):
        review, advice = coach.review(win_with()), coach.place(win_with(), "Yellowstone")
        assert (review.count, review.plan, review.wanted) == (Replacements(0, 0, 0), (), ())
        assert (advice.change, advice.estimated) == (None, False)


def test_a_transport_with_the_wrong_end_up_takes_a_new_card(sample):
    review = sample.review(win_with(day6="atlantic"))
    assert review.count.replacements == 1
    assert "Pacific boat (a new card: yours cannot be flipped)" in words.wanted_by_day(review)[6][0]
    advice = sample.place(win_with(day6="atlantic"), "atlantic")
    assert move(advice) == (6, "pacific")
    assert words.what_to_do(advice)[0] == "Put it in day 6, Pacific end up"


def test_a_card_that_the_hand_holds_cannot_be_drawn(sample):
    with pytest.raises(BadInput, match=r"only 1 Yosemite card.*on day 4"):
        sample.place(win_with(day1="Acadia"), "Yosemite")
    with pytest.raises(BadInput, match="only 1 Zion card"):
        sample.choose(win_with(day1="Acadia"), ["Zion", "Zion", "Arches"])
    assert sample.place(win_with(day1="Acadia"), "Grand Teton").after.replacements == 1  # it has a twin


def test_a_replaced_card_may_come_back_on_another_day(sample):
    """Days 5 and 6 lie the wrong way round. The coach frees one of them, and takes it from the discards."""
    hand = list(parse_journey(SWAPPED))
    review = sample.review(hand)
    assert [(change.day, change.comes_back) for change in review.plan] == [(5, True), (6, True)]
    assert "You cannot move your Kenai Fjords" in words.step(review.plan[0])
    assert not {change.card for change in review.wanted} & {"Kenai Fjords", "Wrangell-St. Elias"}
    card = "Virgin Islands"
    for left in (2, 1, 0):
        advice = sample.place(hand, card) if left == 2 else sample.choose(hand, [card])
        hand[advice.change.day - 1], card = advice.change.card, advice.change.replaces
        assert advice.after.replacements == left


def test_of_three_discards_it_takes_the_one_that_helps(sample):
    advice = sample.choose(win_with(day3="Denali"), ["Acadia", "airplane", "Katmai"])
    assert (advice.pile, move(advice), advice.after.replacements) == (2, (3, "motorhome"), 0)
    assert not advice.estimated


def test_it_draws_blind_when_no_discard_helps(sample):
    advice = sample.choose(win_with(day3="Denali"), ["Acadia", "Virgin Islands", "Katmai"])
    assert (advice.pile, advice.change) == (None, None)


def test_during_set_up_a_card_goes_into_an_empty_day(sample):
    hand = [*win_with()[:9], None]
    assert move(sample.place(hand, "motorhome"))[0] == 10
    with pytest.raises(BadInput, match="all ten days"):
        sample.choose(hand, ["Zion"])


def test_an_estimated_border_is_marked_until_it_is_known():
    hand = parse_journey(OPEN)
    assert NEW_BOX.count(hand) == Replacements(0, at_least=0, at_most=1)
    assert words.headline(NEW_BOX.count(hand)) == "Every day may connect"
    assert NEW_BOX.review(hand).guesses[0].start == 1
    assert Coach(Board([border("Yellowstone", "Grand Teton")])).count(hand) == Replacements(0, 0, 0)
    assert Coach(Board([border("Yellowstone", "Grand Teton", False)])).count(hand) == Replacements(1, 1, 1)


def test_advice_is_marked_unless_known_facts_bear_it_out():
    hand = win_with(day1="Acadia")
    assert not NEW_BOX.place(hand, "Wind Cave").estimated
    guess = NEW_BOX.place(hand, "Yellowstone")
    assert guess.estimated and "you win" not in " ".join(words.what_to_do(guess)[1])
    wanted = {change.card: change.estimated for change in NEW_BOX.review(hand).wanted}
    assert (wanted["Wind Cave"], wanted["Yellowstone"]) == (False, True)


def test_a_sure_win_is_not_passed_over_for_a_guess():
    for advice in (
        NEW_BOX.place(parse_journey(OPEN), "Wind Cave"),
        NEW_BOX.choose(win_with(day1="Acadia"), ["Yellowstone", "Wind Cave", "Great Basin"]),
    ):
        assert (advice.after, advice.estimated, advice.check_first) == (Replacements(0, 0, 0), False, ())


@pytest.mark.parametrize("share", [0, 0.6])
def test_of_the_best_moves_it_takes_one_that_needs_no_estimate(sample, share):
    rng = random.Random(3)
    coach = Coach(Board(fact for fact in sample.board.answers.values() if rng.random() < share))
    for _ in range(12):
        hand = win_with()
        for stray in STRAYS:
            hand[rng.randrange(10)] = stray
        wanted = sorted({change.card for change in coach.review(hand).wanted})
        cards = rng.sample(wanted, min(3, len(wanted))) or ["Katmai"]
        faces = {face for card in cards for face in STOCK[card].faces}
        moves = [hand, *([*hand[:day], face, *hand[day + 1 :]] for day in range(10) for face in faces)]
        assert rank(coach.choose(hand, cards).after) == min(rank(coach.count(each)) for each in moves)


def rank(count):
    return count.replacements, count.at_most != count.replacements


def test_it_warns_before_spoiling_a_leg_that_may_connect():
    hand = win_with(day10="Zion")
    assert "may have won already" in words.meaning(NEW_BOX.count(hand))
    far_from_won = NEW_BOX.place(win_with(day1="Acadia", day10="Zion"), "Congaree")
    assert [(leg.start, leg.end) for leg in far_from_won.check_first] == [(8, 10)]
    assert words.check_first(far_from_won) == "Check first: day 10 may connect already."
    elsewhere = NEW_BOX.place(win_with(day1="Acadia", day10="Zion"), "Wind Cave")
    assert (move(elsewhere), elsewhere.check_first) == ((1, "Wind Cave"), ())


def test_legs_that_clash_are_no_possible_win():
    typed = (
        "Kenai, plane, Arches, plane, Joshua Tree, Channel Islands, pacific, Pinnacles, Yosemite, Great Basin"
    )
    coach = Coach(Board([colour("Joshua Tree", "red")]))
    verdict = check([*map(Day, parse_journey(typed))], coach.board)
    assert [problem.rule for problem in verdict.problems] == ["together"]
    assert coach.count(parse_journey(typed)).at_least == 1


def test_an_unknown_colour_is_not_counted_on():
    hand = win_with(day10="Zion")
    assert NEW_BOX.count(hand) == Replacements(1, at_least=0, at_most=1)
    assert Coach(Board([alike("Zion", "Congaree")])).count(hand) == Replacements(0, 0, 0)


def test_two_estimates_never_make_a_journey_that_the_checker_calls_broken():
    hand = parse_journey(WIN.replace("Wind Cave, Grand Teton, motorhome", "Zion, Bryce Canyon, Great Basin"))
    assert NEW_BOX.count(hand).replacements == 0
    board = Board([none_between("Zion", "Great Basin")])
    assert check([*map(Day, hand)], board).outcome is Outcome.BROKEN
    assert Coach(board).count(hand).replacements > 0


def test_a_plan_is_complete_or_says_what_it_guesses(sample):
    for coach in (sample, NEW_BOX):
        for hand, _ in deals(coach, 20, random.Random(1)):
            review = coach.review(hand)
            for change in review.plan:
                hand[change.day - 1] = change.card
            expected = Outcome.UNCONFIRMED if review.guesses else Outcome.COMPLETE
            assert check([*map(Day, hand)], coach.board).outcome is expected
            assert not (review.guesses and coach is sample)


@pytest.mark.parametrize("share", [0.1, 0.8])
def test_on_a_partly_known_board_whatever_is_not_marked_is_true(sample, share):
    rng = random.Random(2)
    coach = Coach(Board(fact for fact in sample.board.answers.values() if rng.random() < share))
    for hand, others in deals(sample, 16, rng):
        count, true = coach.count(hand), sample.count(hand).replacements
        assert count.at_least <= true <= count.at_most
        advice = coach.choose(hand, others)
        if advice.change and not advice.estimated:
            hand[advice.change.day - 1] = advice.change.card
            assert sample.count(hand).replacements < true


def test_a_coached_player_finishes_games_with_legal_moves(sample):
    tally = games.Tally()
    for seed in range(6):
        games.play(sample, seed, tally)
    assert len(tally.turns["coached"]) == sum(tally.wins.values()) == 6


@pytest.mark.parametrize(
    ("cheat", "foul"),
    [
        (lambda change, hand: replace(change, card=hand[0] or change.card), "cannot go into day"),
        (lambda change, hand: replace(change, day=1), "empty day"),
    ],
)
def test_the_referee_catches_a_coach_that_cheats(sample, cheat, foul):
    class Cheat:
        choose = staticmethod(sample.choose)

        def place(self, hand, drawn):
            advice = sample.place(hand, drawn)
            return replace(advice, change=advice.change and cheat(advice.change, hand))

    with pytest.raises(Foul, match=foul):
        for seed in range(3):
            games.play(Cheat(), seed, games.Tally())


def test_the_referee_makes_an_empty_pile_be_filled(sample, monkeypatch):
    monkeypatch.setattr(games.Coached, "discard", lambda self, taken: 1 if taken == 0 else 0)
    with pytest.raises(Foul, match="empty discard pile"):
        for seed in range(3):
            games.play(sample, seed, games.Tally())
