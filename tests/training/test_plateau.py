from random import Random

from companion.training.namer.plateau import Plateau

BUDGET = 8000


def steps_taken(loss_at):
    plateau, rng, shares = Plateau(), Random(0), []
    while (share := plateau.hastened(len(shares) / BUDGET)) < 1:
        shares.append(share)
        plateau.note(loss_at(len(shares)) + rng.gauss(0, 0.1))
    assert shares == sorted(shares) and shares[-1] > 0.99  # the rate falls all the way, without a jump
    return len(shares)


def test_training_ends_soon_after_it_stops_gaining():
    assert 1000 < steps_taken(lambda step: max(0.4, 4 - step * 0.0036)) < BUDGET / 2


def test_training_that_gains_slowly_takes_all_its_time():
    assert steps_taken(lambda step: 0.25 + 8 / step**0.4) == BUDGET
