"""Joins tiles into groups by walking from each to its neighbours in its own frame, so drift never adds up."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from vision.arrays import Floats, Indices
from vision.find.tiles import Tiles
from vision.geometry.frames import STEPS, centres, offsets, reaches, rotations, split_axes
from vision.networks.alphabet import TURNS
from vision.reading import Cell

# How far a neighbour may be from its place, at a strain of 1: the limit of what needs no second thought.
_GAP, _SLIP, _TWIST = 0.36, 0.36, np.radians(24)
FIRM = 1.0
JOINABLE = 1.45  # the strain up to which two letters still join, with a doubt
_NEAR = 0.55  # the widest gap, and the greatest slip, at which tiles still count as touching
_SIDEWAYS = 0.02  # the chance of each wrong way round, for a tile in a word
_CANDIDATE_REACH = 2.2  # in tiles: no pair further apart can touch, even at the widest pitch

# The pitch is how far apart this player lays tiles. It is measured on pairs that lie squarely side by side.
_SQUARE_SLIP, _SQUARE_REACH, _SQUARE_BEND = 0.2, 1.6, 0.2  # tiles, tiles and radians
_FEWEST_SQUARE_PAIRS = 3  # fewer have no median to trust
_WIDEST_PITCH = 1.4  # tiles spaced wider are no longer a word

_CROWD = 4  # blank tiles within that reach of one, itself included, that make it part of the bunch
_NEAT = FIRM / 2  # the strain of a link that was surely made on purpose
_FEWEST_VOTERS = 4  # fewer letters do not show for sure which way up they read
_CLEARLY_APART = 10  # the log likelihood that two groups lose by reading one way, if they are two grids
_UPSIDE_DOWN = 2  # quarter turns
_STEPS: list[list[int]] = STEPS.tolist()


@dataclass(frozen=True)
class Link:
    first: int
    second: int
    side: int  # of the first tile, as a place in STEPS
    twist: int  # the second's frame, turned this often, lies as the first's does
    strain: float

    @property
    def far_side(self) -> int:
        """Of the second tile."""
        return (self.side + _UPSIDE_DOWN + self.twist) % TURNS


@dataclass
class Group:
    """Tiles by number, each with its cell and the turns that square its frame with the group's."""

    cells: dict[int, Cell]
    turns: dict[int, int]
    links: list[Link] = field(default_factory=list)
    mixed: bool = False  # two sizeable parts of it read different ways up

    def beside(self, tile: int, side: int) -> Cell:
        across, down = _STEPS[(side - self.turns[tile]) % TURNS]
        return self.cells[tile][0] + down, self.cells[tile][1] + across

    def neighbours(self) -> Indices:
        """For each two members, whether their cells share an edge."""
        rows, cols = np.array(list(self.cells.values())).T
        return np.asarray(np.abs(rows[:, None] - rows) + np.abs(cols[:, None] - cols) == 1)

    def turn(self, quarters: int) -> None:
        for _ in range(quarters % TURNS):
            self.cells = {tile: (-col, row) for tile, (row, col) in self.cells.items()}
        self.turns = {tile: (turn + quarters) % TURNS for tile, turn in self.turns.items()}

    def shift(self, down: int, across: int) -> None:
        self.cells = {tile: (row + down, col + across) for tile, (row, col) in self.cells.items()}

    def letter_chances(self, tiles: Tiles) -> Floats:
        """Of each member, with turns counted from the group's frame."""
        turns = (np.array(list(self.turns.values()))[:, None, None] + np.arange(TURNS)) % TURNS
        return np.take_along_axis(tiles.letters[list(self.turns)], turns, axis=2)

    def votes(self, tiles: Tiles) -> Floats:
        """The log likelihood of each way up, from the letters that show."""
        shares = self.letter_chances(tiles).sum(axis=1)[~tiles.face_down[list(self.turns)]]
        return np.asarray(np.log(shares + _SIDEWAYS).sum(axis=0))


@dataclass(frozen=True)
class LinkedTiles:
    tiles: Tiles
    links: list[Link]  # these depend on the frames alone, so they outlast a change of letters

    @cached_property
    def groups(self) -> list[Group]:
        return form_groups(self.tiles, self.links)


def link_tiles(tiles: Tiles) -> LinkedTiles:
    links = find_links(tiles.frames)
    bunch = _in_the_bunch(tiles, links)
    return LinkedTiles(tiles, [link for link in links if not (bunch[link.first] or bunch[link.second])])


def _in_the_bunch(tiles: Tiles, links: list[Link]) -> list[bool]:
    """Blank tiles among others, which are no part of a grid even where they touch one."""
    blank, lettered = tiles.face_down, tiles.lettered.tolist()
    blanks = tiles.frames[blank & tiles.likely]
    crowded = blank & ((reaches(tiles.frames, centres(blanks)) < _CANDIDATE_REACH).sum(axis=1) >= _CROWD)
    sides: dict[int, set[int]] = defaultdict(set)  # on which a letter lies neatly against each
    for link in links if crowded.any() else ():
        if link.strain < _NEAT and lettered[link.second]:
            sides[link.first].add(link.side)
        if link.strain < _NEAT and lettered[link.first]:
            sides[link.second].add(link.far_side)
    in_a_word = [tile for tile, its in sides.items() if {0, 2} <= its or {1, 3} <= its]
    crowded[in_a_word] = False
    return [bool(one) for one in crowded]


def find_links(frames: Floats) -> list[Link]:
    """Pairs that lie roughly edge to edge, the best-fitting first."""
    seen = offsets(frames, centres(frames))
    first, second = np.nonzero(np.triu(reaches(frames, centres(frames)) < _CANDIDATE_REACH, 1))
    relative = np.linalg.inv(frames[first, :, :2]) @ frames[second, :, :2]
    angles = split_axes(relative)[1]
    twists = np.round(-angles / (np.pi / 2)).astype(int)
    bends = angles + twists * np.pi / 2
    # Halfway between the two tiles' own directions, so that a bending row has no slip.
    between = (
        seen[first, second] - (rotations(-twists * np.pi / 2) @ seen[second, first, :, None])[..., 0]
    ) / 2
    along, slip = np.abs(between).max(axis=1), np.abs(between).min(axis=1)
    square = (slip < _SQUARE_SLIP) & (along < _SQUARE_REACH) & (np.abs(bends) < _SQUARE_BEND)
    pitch = np.clip(np.median(along[square]), 1, _WIDEST_PITCH) if square.sum() >= _FEWEST_SQUARE_PAIRS else 1
    strains = np.max([np.abs(along - pitch) / _GAP, slip / pitch / _SLIP, np.abs(bends) / _TWIST], axis=0)
    sides = (between @ STEPS.T).argmax(axis=1)
    near = np.flatnonzero((np.abs(along - pitch) < _NEAR) & (slip < _NEAR * pitch))
    near = near[np.argsort(strains[near], kind="stable")]
    columns = (column[near].tolist() for column in (first, second, sides, twists % TURNS, strains))
    return [Link(*fields) for fields in zip(*columns, strict=True)]


def form_groups(tiles: Tiles, links: list[Link]) -> list[Group]:
    """Every likely tile in exactly one group. No two share a cell."""
    likely, face_down = tiles.likely.tolist(), tiles.face_down.tolist()
    group_of = {int(tile): Group({int(tile): (0, 0)}, {int(tile): 0}) for tile in np.flatnonzero(likely)}
    turn_shares = tiles.letters.sum(axis=1).tolist()
    meeting = {frozenset((link.first, link.second)) for link in links if link.strain < JOINABLE}
    for link in sorted(links, key=lambda link: _joining_order(link, turn_shares)):
        if not _may_join(link, likely, face_down):
            continue
        one, other = group_of[link.first], group_of[link.second]
        if one is other:
            continue
        other.turn(one.turns[link.first] + link.twist - other.turns[link.second])
        (row, col), (now_row, now_col) = one.beside(link.first, link.side), other.cells[link.second]
        other.shift(row - now_row, col - now_col)
        apart = _turns_apart(one, other, tiles)
        # A neatly attached arm may be one player's, laid sideways. Nobody lays an arm upside down.
        if (
            not set(one.cells.values()).isdisjoint(other.cells.values())
            or apart == _UPSIDE_DOWN
            or (link.strain > _NEAT and (apart or _out_of_line(one, other, link, meeting)))
        ):
            continue
        one.mixed |= other.mixed or bool(apart)
        one.cells |= other.cells
        one.turns |= other.turns
        one.links += [*other.links, link]
        group_of |= dict.fromkeys(other.cells, one)
    return list({id(group): group for group in group_of.values()}.values())


def _may_join(link: Link, likely: list[bool], face_down: list[bool]) -> bool:
    limit = (JOINABLE, FIRM, 0)[face_down[link.first] + face_down[link.second]]
    return likely[link.first] and likely[link.second] and link.strain < limit


def _joining_order(link: Link, turn_shares: list[list[float]]) -> tuple[bool, bool, bool, int, float]:
    """Letters that lie the same way up join first, so that two grids are whole before they meet."""
    alike = sum(
        turn_shares[link.first][turn - link.twist] * turn_shares[link.second][turn] for turn in range(TURNS)
    )
    grade = round(2 * alike)  # unlike, unclear or alike; within a grade, the best fit goes first
    return link.strain > FIRM, grade == 0, link.strain > _NEAT, -grade, link.strain


def _out_of_line(one: Group, other: Group, link: Link, meeting: set[frozenset[int]]) -> bool:
    """Whether joining would put tiles side by side that do not meet, as on two racks."""
    if min(len(one.cells), len(other.cells)) == 1:
        return False
    mine = {cell: tile for tile, cell in one.cells.items()}
    meets = [
        frozenset((tile, mine[cell])) in meeting
        for tile in other.cells
        for side in range(TURNS)
        if (cell := other.beside(tile, side)) in mine
    ]
    return not all(meets) if link.strain > FIRM else 2 * sum(meets) <= len(meets)


def _turns_apart(one: Group, other: Group, tiles: Tiles) -> int:
    """By how many quarter turns the two clearly read differently, as two players' grids do; else 0."""
    if min(len(one.cells), len(other.cells)) < _FEWEST_VOTERS:
        return 0
    mine, theirs = one.votes(tiles), other.votes(tiles)
    clear = mine.max() + theirs.max() - (mine + theirs).max() > _CLEARLY_APART
    return int(clear * (mine.argmax() - theirs.argmax()) % TURNS)
