"""Random legal games."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise, permutations
from random import Random

import pytest
from companion.dataset.valley import sample_cards
from valley import rows
from valley_play import deal, explore, rest, travel

from companion.death_valley import Hazard, Solo, Source, bust_odds, find_bust, parse_ability, score
from companion.death_valley.cards import known_card
from companion.death_valley.explorer import replay
from companion.errors import BadInput

CARDS = [
    known_card(c.name, Hazard(c.hazard), c.stars, c.skulls, parse_ability(c.ability), "", Source.SAMPLE)
    for c in sample_cards().values()
]
MODES = [{}, {"backseat": True}, {"solo": True}]
# Every Rest and bust takes a card out for good, and between two of them the deck only shrinks.
LONGEST = 18 * 18


def turn(game, luck):
    if game.solo and game.turn:
        return explore(game, luck)
    columns = list(range(len(game.players[game.turn].journey)))
    if columns and luck.random() < 0.3:
        luck.shuffle(columns)
        keep, *others = columns
        cut, end = sorted(luck.randint(0, len(others)) for _ in range(2))
        return rest(game, luck, keep, others[:cut], others[cut:end])
    from_deck = luck.random() < 0.5
    return travel(game, luck, from_deck, game.backseat and not from_deck and luck.random() < 0.4)


def states(seed, **mode):
    luck = Random(seed)
    games = [deal(CARDS, luck, **mode)]
    while not games[-1].over and len(games) <= LONGEST:
        games.append(turn(games[-1], luck))
    return games


def visible(tableau):
    return [placed.card for placed in tableau.journey + tableau.scrapbook]


@pytest.mark.parametrize("mode", MODES)
def test_all_18_cards_are_always_accounted_for_and_no_turn_ends_on_a_bust(mode):
    for game in (game for seed in range(60) for game in states(seed, **mode)):
        seen = [card for player in game.players for card in visible(player)]
        cards = [*game.deck, game.face_up, *game.hidden, *game.discarded, *seen]
        assert sorted(card.name for card in cards) == sorted(sample_cards())
        assert sum(each.hidden for player in game.players for each in player.scrapbook) == len(game.hidden)
        assert sum(player.busts for player in game.players) == len(game.discarded)
        assert not any(find_bust(player) for player in game.players)
        assert not (game.solo and game.players[1].scrapbook)


@pytest.mark.parametrize("mode", MODES)
def test_the_game_ends_with_one_card_in_the_desert_and_has_a_result(mode):
    for seed in range(60):
        end = states(seed, **mode)[-1]
        assert (end.deck, end.face_up is not None) == ((), True)
        result = score(end.players, Solo(discards_score=True) if end.solo else None)
        assert (result.questions, result.winner is not None) == ((), True)


def busts_by_hand(own, card):
    return sum(each.hazard is card.hazard for each in visible(own)) >= 2


@pytest.mark.parametrize("mode", MODES)
def test_the_odds_equal_a_count_of_the_deck(mode):
    for game in (game for seed in range(15) for game in states(seed, **mode)[:-1]):
        own, other = game.players[game.turn], game.players[1 - game.turn]
        out = Counter(card.hazard for card in (game.face_up, *game.hidden, *game.discarded, *visible(other)))
        bad = sum(busts_by_hand(own, card) for card in game.deck)
        assert bust_odds(own, out).chance == Fraction(bad, len(game.deck))


def test_the_odds_equal_a_count_of_every_deal_of_the_face_down_cards():
    tried = 0
    for game in (game for seed in range(25) for game in states(seed)[:-1]):
        unseen = (*game.deck, *game.hidden, *game.discarded)
        if len(game.deck) < len(unseen) <= 6:
            own, other = game.players
            out = Counter(card.hazard for card in (game.face_up, *visible(other)))
            tops = [busts_by_hand(own, order[0]) for order in permutations(unseen)]
            assert bust_odds(own, out).chance == Fraction(sum(tops), len(tops))
            tried += 1
    assert tried > 20


def test_the_odds_know_an_exempt_place():
    assert bust_odds(rows("heat", "heat|flood"), {}).chance == Fraction(4, 15)
    assert bust_odds(rows("heat", "heat|flood: exempt card/above"), {}).chance == 0


def test_more_cards_than_the_deck_holds_have_no_odds():
    with pytest.raises(BadInput, match="4 Animal cards, and the deck has 3"):
        bust_odds(rows("animal|animal"), {Hazard.ANIMAL: 2})


def test_only_a_backseat_driver_gives_a_card_and_only_the_face_up_one():
    luck = Random(1)
    with pytest.raises(BadInput, match="Backseat"):
        travel(deal(CARDS, luck), luck, to_opponent=True)
    game = deal(CARDS, luck, backseat=True)
    with pytest.raises(BadInput, match="face-up"):
        travel(game, luck, from_deck=True, to_opponent=True)
    assert visible(travel(game, luck, to_opponent=True).players[1]) == [game.face_up]


def test_the_taps_keep_the_explorers_cards_and_both_players_busts():
    for seed in range(60):
        games, taps = states(seed, solo=True), []
        for before, after in pairwise(games):
            you, explorer = before.players
            if before.turn:
                taps.append(f"face_up:{before.face_up.hazard}")
                if replay(taps).face_up:
                    taps.append("busts_you" if busts_by_hand(you, before.face_up) else "spares_you")
                if replay(taps).drawing:
                    taps.append(f"drew:{before.deck[0].hazard}")
            elif after.players[1] != explorer:
                taps.append(f"given:{before.face_up.hazard}")
            elif after.players[0].busts > you.busts:
                taps.append("you_busted")
            kept = replay(taps)
            assert list(kept.held) == [card.hazard for card in visible(after.players[1])]
            assert (kept.your_busts, len(kept.discards)) == tuple(each.busts for each in after.players)


@pytest.mark.parametrize(
    ("taps", "said"),
    [
        ("face_up:heat spares_you", "takes the Heat card"),
        ("face_up:heat busts_you", "goes to your Journey. You bust"),
        ("given:heat face_up:heat spares_you", "deck’s top card"),
        ("given:heat given:heat face_up:heat spares_you", "goes to your Journey. It would have busted"),
        ("given:heat given:heat given:heat", "The explorer busts"),
    ],
)
def test_the_explorer_follows_its_three_rules(taps, said):
    assert said in replay(taps.split()).said


@pytest.mark.parametrize("taps", ["drew:heat", "face_up:lava", "face_up", "you_busted:heat", "busts_you"])
def test_a_tap_out_of_turn_is_refused(taps):
    with pytest.raises(BadInput):
        replay([taps])
