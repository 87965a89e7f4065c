import numpy as np
import pytest

from tools.films.game import BUNCH, play
from vision.survey.seats import Piece, clockwise, clusters, evened, share_out


@pytest.mark.parametrize("players", range(1, 9))
def test_tiles_are_shared_among_any_number_of_seats(players):
    game = play(np.random.default_rng(players), players, [], peels_before=1, bunch_form="pouch")
    moves = [move for move in game.tiles_at(0).values() if move.owner != BUNCH]
    points = np.array([(move.pose.x, move.pose.y) for move in moves])
    touching, pieces = clusters(points, 1.2), []
    for first in set(touching):
        members, angle = np.flatnonzero(touching == first).tolist(), game.places[moves[first].owner].angle
        pieces.append(Piece(members, np.array([-np.sin(angle), np.cos(angle)]) if members[1:] else None))
    sharing = share_out(points, pieces)
    assert (sharing.count, sharing.plain) == (players, True)
    assert len({(move.owner, seat) for move, seat in zip(moves, sharing.seats, strict=True)}) == players


@pytest.mark.parametrize(
    "centres",
    [
        [(50, 90), (10, 50), (50, 10), (90, 50)],
        [(58, 90), (10, 50), (50, 10), (90, 50)],  # a little to the right is still the bottom middle
        [(30, 90), (30, 10), (70, 10), (70, 90)],
        [(10, 50), (90, 50)],
    ],
)
def test_seats_count_clockwise_from_the_bottom_middle(centres):
    backwards = np.array(centres[::-1], float)
    assert backwards[clockwise(backwards, np.array([100, 100]))].tolist() == [list(at) for at in centres]


@pytest.mark.parametrize(("place", "owner"), [(6.9, 1), (4.5, 0)])
def test_a_tile_between_two_seats_goes_to_the_one_that_is_short(place, owner):
    starts, sizes = (0, 11, 30, 45, 60), (4, 3, 4, 4, 4)
    points = [(start + step, 0) for start, size in zip(starts, sizes, strict=True) for step in range(size)]
    seats = np.array([*np.repeat(range(5), sizes), 0])
    pieces = [Piece([tile], None) for tile in range(len(seats))]
    assert evened(np.array([*points, (place, 0)], float), pieces, seats).tolist() == [*seats[:-1], owner]
