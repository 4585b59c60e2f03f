from dataclasses import replace

import pytest
from valley import rows

from companion.death_valley import Asks, Hazard, Row, Solo, Spot, Winner, find_bust, score
from companion.death_valley.busts import bust_doubts


def total(*tableaux, solo=None):
    return score(tableaux, solo).scores[-1 if solo else 0].total


def asked(*tableaux, solo=None):
    return [question.kind for question in score(tableaux, solo).questions]


def test_stars_score_only_in_the_journey_and_skulls_cost_in_either_row():
    assert total(rows("heat 3|flood -1", "terrain 5|animal -2")) == 0


@pytest.mark.parametrize(
    ("place", "in_journey", "in_scrapbook"),
    [
        ("journey", 15, 15),
        ("scrapbook", 112, 112),
        ("both", 127, 127),
        ("this", 4, 32),
        ("adjacent", 2 + 8 + 64, 16 + 64 + 2),
        ("above", 0, 2),
        ("below", 64, 0),
        ("above_or_below", 64, 2),
        ("left", 3, 16),
        ("right", 8, 64),
        ("next_left", 2, 16),
        ("next_right", 8, 64),
        ("row", 15, 112),
        ("column", 68, 34),
    ],
)
def test_the_rows_are_a_left_aligned_grid(place, in_journey, in_scrapbook):
    effect = f": +1 per star/{place}"
    upper = rows(f"heat 1|heat 2|flood 4{effect}|flood 8", "terrain 16|terrain 32|animal 64")
    lower = rows("heat 1|heat 2|flood 4|flood 8", f"terrain 16|terrain 32{effect}|animal 64")
    assert (total(upper) - 15, total(lower) - 15) == (in_journey, in_scrapbook)


@pytest.mark.parametrize(
    ("effect", "points"),
    [
        ("+2 per card/both/heat", 4),
        ("+2 per card/both/heat/others", 2),
        ("-2 per 2 card/both", -4),
        ("+1 per card/both/2-9", 2),
        ("+1 per hazard/journey", 2),
        ("+1 per missing/both", 1),
        ("+3 per set/both/heat,terrain", 3),
        ("+1 per skull/both", 1),
        ("+1 per hidden/scrapbook", 3),
        ("-2 per card/both max 3", -3),
        ("+1 per bust/both", 2),
        ("+5 if rightmost if in_journey", 5),
        ("+5 if leftmost", 0),
        ("+5 if in_scrapbook", 0),
        ("+5 if at_most card/both/animal 0", 5),
        ("+5 if at_least card/journey 4", 0),
        ("+5 if exactly card/both/flood 2", 5),
        ("+5 if more card/journey card/scrapbook", 5),
        ("+5 if fewer card/journey card/scrapbook", 0),
        ("+1 per card/journey; -1 per card/scrapbook", 1),
    ],
)
def test_an_ability_counts_what_it_says(effect, points):
    tableau = rows(f"flood 2|heat 3|heat: {effect}", "terrain 1+3|flood -1", busts=2)
    assert total(tableau) == 4 + points
    assert asked(tableau) == []


@pytest.mark.parametrize(("part", "points"), [("score", 1), ("stars", 3), ("ability", 4)])
def test_a_cancelled_card_scores_nothing_and_says_why(part, points):
    (result,) = score((rows(f"flood 1: cancel {part} card/both/flood/others|flood 3: +2"),)).scores
    assert result.total == points
    assert any("cancelled by flood 1" in line.reason for line in result.lines)


def test_a_card_without_its_ability_neither_cancels_nor_exempts():
    assert total(rows("heat: cancel ability card/adjacent|flood: cancel score card/right|animal 3")) == 3
    assert find_bust(rows("flood: cancel ability card/adjacent|heat: exempt card/this|heat|heat"))


def test_the_rulebooks_bust():
    tableau = rows("Badwater Basin|Devil's Cornfield|Eureka Dunes", "Snakes|Super Bloom")
    bust = find_bust(tableau)
    assert (bust.hazard, tableau[bust.discard].card.name) == (Hazard.HEAT, "Eureka Dunes")
    assert bust_doubts(tableau) == []


def test_a_bust_is_never_final():
    assert asked(rows("heat|heat", "heat")) == [Asks.BUST]


def test_hidden_and_exempt_cards_do_not_bust():
    assert find_bust(rows("heat|heat", "flood+4")) is None
    assert find_bust(rows("heat|heat|heat", "flood: exempt card/above")) is None
    assert find_bust(rows("terrain|heat|heat|heat", "flood: exempt card/above")).discard == Spot(
        Row.JOURNEY, 3
    )


def test_an_unknown_ability_is_never_a_silent_zero():
    (result,) = score((rows("Snakes"),)).scores
    assert (result.total, result.final) == (2, False)
    assert [line.open for line in result.lines] == [False, True]


def test_points_entered_for_this_game_settle_an_unknown_ability():
    tableau = rows("Snakes")
    tableau = replace(tableau, journey=(replace(tableau.journey[0], points=-1),))
    assert (total(tableau), asked(tableau)) == (1, [])


def test_a_reviews_fact_scores_but_is_not_final():
    tableau = rows("Devil's Golf Course", "Devil's Hole+4")
    assert (total(tableau), asked(tableau)) == (13, [Asks.APPROVE] * 2)
    assert asked(rows("Devil's Cornfield")) == []


@pytest.mark.parametrize(
    ("scrapbook", "questions"),
    [
        ("heat+?|flood+?", []),
        ("heat+?: +2 per hidden/this|flood+?", [Asks.HIDDEN]),
        ("heat+?: +2 per hidden/scrapbook|flood+?", [Asks.HIDDEN] * 2),
        ("heat+?: +2 per hidden/this|flood+?: cancel score card/adjacent", []),
        ("heat+?: +2 per hidden/this if in_journey", []),
        ("heat+0: +2 per hidden/this/animal", []),
        ("heat+2: +2 per hidden/this/animal", [Asks.POINTS]),
        ("heat: -1 per bust/both", [Asks.BUSTS]),
        ("heat: +1 per card/their_journey", [Asks.OPPONENT]),
    ],
)
def test_only_what_changes_the_score_is_asked(scrapbook, questions):
    assert asked(rows("", scrapbook)) == questions


def test_a_total_that_counts_the_opponents_cards_waits_for_them():
    looking, plain = rows("heat: +1 per card/their_journey"), rows("heat 1")
    unsure = rows("flood|animal", lone_row=True)
    assert total(looking, unsure) == 2
    assert [score((own, unsure)).scores[0].final for own in (looking, plain)] == [False, True]


def test_a_tie_for_the_most_is_the_players_call():
    most = "heat: +4 if most card/both card/their_both"
    assert (total(rows(most), rows()), asked(rows(most), rows())) == (4, [])
    assert asked(rows(most), rows("flood")) == [Asks.POINTS]


def test_more_cards_than_the_deck_holds_are_not_final():
    assert asked(rows("animal|animal 1"), rows("animal|animal")) == [Asks.COPIES]
    assert asked(rows("", "heat+9|flood+9")) == [Asks.COPIES]


@pytest.mark.parametrize(
    ("stars", "busts", "winner"),
    [
        (3, (None, None), Winner.YOU),
        (1, (0, 5), Winner.OPPONENT),
        (2, (0, 1), Winner.YOU),
        (2, (2, 1), Winner.OPPONENT),
        (2, (1, 1), Winner.SHARED),
        (2, (1, None), None),
    ],
)
def test_a_tie_goes_to_fewer_busts_and_only_then_are_they_asked(stars, busts, winner):
    result = score((rows(f"heat {stars}", busts=busts[0]), rows("flood 2", busts=busts[1])))
    assert result.winner is winner
    assert [question.side for question in result.questions] == ([] if winner else [1])
    assert all(each.final for each in result.scores)


def test_nobody_wins_while_a_total_is_open():
    assert score((rows("heat 9"), rows("Snakes"))).winner is None


def test_the_explorer_scores_stars_skulls_and_each_positive_number_once():
    explorer = rows("Super Bloom|terrain 5: -2 per card/journey/heat|flood -2: +3 per card/both; +1")
    assert total(rows(), explorer, solo=Solo()) == 2 + 5 + 2 + 4
    assert asked(rows(), explorer, solo=Solo()) == []


def test_the_explorers_abilities_neither_cancel_nor_exempt():
    explorer = rows("heat 1: cancel score card/both; exempt card/both|heat 1|heat 1")
    assert (total(rows(), explorer, solo=Solo()), asked(rows(), explorer, solo=Solo())) == (3, [Asks.BUST])


def test_the_harder_explorer_scores_both_discard_piles():
    harder = Solo(discards_score=True)
    assert total(rows(busts=2), rows("heat 1", busts=1), solo=harder) == 4
    assert asked(rows(), rows("heat 1", busts=1), solo=harder) == [Asks.BUSTS]


@pytest.mark.parametrize(
    ("stars", "busts", "winner"),
    [(5, (1, 1), "opponent"), (5, (1, 2), "you"), (1, (0, 2), "opponent"), (5, (None, 1), None)],
)
def test_the_hardest_explorer_wins_unless_it_busted_more(stars, busts, winner):
    tableaux = (rows(f"heat {stars}", busts=busts[0]), rows("flood 2", busts=busts[1]))
    assert score(tableaux, Solo(must_outlast=True)).winner == winner


def test_stovepipe_wells_leaves_only_the_card_directly_to_its_right_out_of_the_bust_check():
    assert find_bust(rows("Stovepipe Wells|State Route 190|Ventifact Ridge")) is None
    bust = find_bust(rows("Stovepipe Wells|Kangaroo Rats|State Route 190|Ventifact Ridge"))
    assert (bust.hazard, bust.discard) == (Hazard.HEAT, Spot(Row.JOURNEY, 3))


def test_the_known_cards_of_highs_and_lows_score_their_stars_and_skulls():
    assert total(rows("Stovepipe Wells|Ventifact Ridge|Kangaroo Rats", "Desolation Canyon")) == 1 + 3 - 2


def test_an_exemption_or_a_cancelling_holds_only_on_its_condition():
    shy = "heat 1: exempt card/this if in_scrapbook"
    assert find_bust(rows("heat|heat", shy)) is None
    assert find_bust(rows(f"heat|{shy}", "heat")) is not None
    needy = "heat 3: cancel score card/this if at_most card/journey/animal 0"
    assert (total(rows(needy)), total(rows(f"{needy}|animal"))) == (0, 3)


def test_a_stored_effect_cannot_hang_on_what_nobody_is_asked():
    with pytest.raises(ValueError, match="own visible cards"):
        rows("heat: exempt card/this if at_least hidden/this 1")


@pytest.mark.parametrize(
    ("effect", "points"),
    [
        ("+1 per card/beside", 2),
        ("+1 per alike/adjacent", 1),
        ("+1 per unlike/adjacent", 2),
        ("+5 if exactly card/journey card/scrapbook", 0),
        ("+5 if at_least card/journey card/scrapbook", 5),
    ],
)
def test_neighbours_and_rows_are_compared(effect, points):
    assert total(rows(f"heat|heat: {effect}|flood", "terrain|animal")) == points


@pytest.mark.parametrize(("hidden", "questions"), [("0", []), ("2", [Asks.POINTS]), ("?", [Asks.HIDDEN])])
def test_the_faces_of_hidden_cards_are_asked_about_only_if_there_are_any(hidden, questions):
    assert asked(rows("flood 2", f"heat 1+{hidden}: +1 per star/under")) == questions
