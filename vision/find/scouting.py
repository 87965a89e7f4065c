"""The first pass: a few sure tiles at any scale, enough to tell how the table lies."""

import numpy as np

from vision.arrays import Floats
from vision.find.examiner import TileExaminer
from vision.find.tiles import Tiles
from vision.geometry.frames import projected, sizes
from vision.geometry.plane import Plane, fit_plane
from vision.networks.alphabet import Kind
from vision.networks.finder import BLOCK, Finder, distinct
from vision.photo.pyramid import Pyramid

# The longer side of each view. The finder copes with tiles of 11 to 44 pixels, so these leave no gap.
_QUICK_VIEWS = (176, 448, 72)
_SLOW_VIEWS = (1008, 2016, 4032)
_MOST_ENLARGEMENT = 1.5  # a small photo shows nothing new beyond this
_CHECKED = 10  # tiles per view that the letter network is asked about
_SMALLEST_FIND = 8  # pixels of a view; a finer view will see such a tile better

# The finest view would take longer than all the others, so only a few patches of it are searched.
_HINTING_SCALE = 0.5  # at this share of its size, a photo's smallest readable tiles still leave a hint
_PATCH, _CLOSE_UPS = 20, 5  # points of the last view's map to a patch's side, and patches
_CLOSE_UP_MARGIN = 16  # pixels, so that a tile on a patch's border is seen whole
_FAINTEST_HINT = 0.05  # far less than one tile gives

# A find's worth is how much it proves, where a clear letter is 1.
_HINT_WORTH = 0.2  # of a find that was not checked
_FOREIGN_WORTH = 0.5  # a pattern passes more easily for an unknown letter than for a known one
_FACE_DOWN_WORTH = 0.3  # a blank square is weaker evidence still
_LEAST_WORTH = _FACE_DOWN_WORTH / 2  # below this it is a smudge
_BLANK_SIZES = (11, 17)  # pixels over which a blank gains its worth: a speck of wood grain looks like one
_CLARITY_POWER, _PRESENCE_POWER = 2, 4  # so that any doubt takes most of the worth away
_FIRST_FIT_POWER = 3  # so that the surest tiles alone decide the first plane
_CONVINCING, _PLENTY = 2.5, 6  # worth in all: enough to skip the slow views, and all others
_SLIGHT = 0.9  # less than one clear letter
_LARGE, _CONVINCING_IF_LARGE = 40, 1.5  # pixels in the next view, too many for it: two such letters will do

_REFITS = 2  # each takes in tiles further from the sure ones
_ON_THE_PLANE = 0.35  # the most misfit of a find that joins the next fit

# The finder's heat: real tiles mostly score above the first, and made-up ones below the second.
REAL_HEAT, _MADE_UP_HEAT = 0.6, 0.4
_FULL_HEAT = 0.85  # more says nothing more
_ODDS_PER_HEAT = 8  # so that the finder at its surest adds 2 to the log odds


def scout(finder: Finder, examiner: TileExaminer, pyramid: Pyramid) -> tuple[Plane, Floats] | None:
    """A first guess at the table's plane, and frames of likely tiles on it; None if no tile shows."""
    checked, hints = _sample_tiles(finder, examiner, pyramid)
    worth = _worth(checked)
    proven, worth = checked.frames[worth > 0], worth[worth > 0]
    if not len(proven):
        return None
    plane = fit_plane(proven, worth**_FIRST_FIT_POWER)
    if worth.sum() < _SLIGHT:  # likely a pattern on the table, so the search need not be wide
        return plane, proven[[worth.argmax()]]
    frames = np.concatenate([proven, hints])
    weights = np.concatenate([worth, np.full(len(hints), _HINT_WORTH)])
    fitted = np.zeros(len(frames), bool)
    for _ in range(_REFITS):
        fitting = plane.misfit(frames) < _ON_THE_PLANE
        if not fitting.any():
            return plane, proven
        if (fitting == fitted).all():
            break
        plane, fitted = fit_plane(frames[fitting], weights[fitting]), fitting
    return plane, frames[fitted]


def finder_support(scores: Floats) -> Floats:
    """The finder's heat as log odds."""
    return np.asarray(_ODDS_PER_HEAT * (np.minimum(scores, _FULL_HEAT) - REAL_HEAT))


def _sample_tiles(finder: Finder, examiner: TileExaminer, pyramid: Pyramid) -> tuple[Tiles, Floats]:
    """From as few views as will do: the finds that the letter network checked, and the frames of all."""
    longest = int(pyramid.size.max())
    largest_view = int(longest * _MOST_ENLARGEMENT)
    checked, hints = examiner.glance(np.zeros((0, 2, 3)), np.zeros(0)), []
    last_side, faces = 0, np.zeros((0, 0))
    for side in dict.fromkeys(min(side, largest_view) for side in _QUICK_VIEWS + _SLOW_VIEWS):
        worth = _worth(checked)
        if worth.sum() > _PLENTY or (side > max(_QUICK_VIEWS) and _convinced(checked, worth, side / longest)):
            break
        only_close_ups = last_side in _SLOW_VIEWS and last_side >= longest * _HINTING_SCALE
        if only_close_ups:
            frames, scores = _close_ups(finder, pyramid, faces, side / longest)
        else:
            view = pyramid.resized(max(side, BLOCK))
            found, scale = finder.find(view), pyramid.size / view.shape[1::-1]
            frames, scores = found.frames * scale[:, None], found.scores
            last_side, faces = side, found.faces
        promising = np.flatnonzero(
            (scores > _MADE_UP_HEAT) & (sizes(frames) * side / longest > _SMALLEST_FIND)
        )
        hints.append(frames[promising])
        best = promising[:_CHECKED]
        checked += examiner.glance(frames[best], finder_support(scores[best]))
        if only_close_ups:
            break
    return checked, np.concatenate(hints)


def _close_ups(finder: Finder, pyramid: Pyramid, faces: Floats, scale: float) -> tuple[Floats, Floats]:
    """Frames and scores, best first, from the few patches that looked most like tiles in the last view."""
    rows, columns = (-(-length // _PATCH) for length in faces.shape)
    padded = np.zeros((rows * _PATCH, columns * _PATCH))
    padded[: len(faces), : faces.shape[1]] = faces**2  # a faint haze all over is no hint
    strengths = padded.reshape(rows, _PATCH, columns, _PATCH).sum(axis=(1, 3)).ravel()
    patches = np.argsort(-strengths)[:_CLOSE_UPS]
    pitch = _PATCH * pyramid.size.max() / max(faces.shape)
    side = round(pitch * scale) + 2 * _CLOSE_UP_MARGIN
    frames, scores = [np.zeros((0, 2, 3))], [np.zeros(0)]
    for patch in patches[strengths[patches] > _FAINTEST_HINT].tolist():
        top, left = np.array(divmod(patch, columns)) * pitch - _CLOSE_UP_MARGIN / scale
        to_photo = np.array([[1 / scale, 0, left], [0, 1 / scale, top], [0, 0, 1]])
        pyramid.sharpen_to(scale)
        found = finder.find(pyramid.view(to_photo, (side, side)))
        frames.append(projected(to_photo, found.frames))
        scores.append(found.scores)
    order = np.argsort(-np.concatenate(scores))
    order = order[distinct(np.concatenate(frames)[order])]
    return np.concatenate(frames)[order], np.concatenate(scores)[order]


def _worth(tiles: Tiles) -> Floats:
    """How much each find proves: most for a clear letter, less for a blank face, nothing for a smudge."""
    known = tiles.chance_of(Kind.LETTER) * tiles.clarity**_CLARITY_POWER
    foreign = _FOREIGN_WORTH * tiles.chance_of(Kind.FOREIGN)
    blank = tiles.blank * np.interp(sizes(tiles.frames), _BLANK_SIZES, (0, 1))
    worth = (known + foreign + _FACE_DOWN_WORTH * blank) * tiles.presence**_PRESENCE_POWER
    return np.where(worth > _LEAST_WORTH, worth, 0)


def _convinced(checked: Tiles, worth: Floats, scale: float) -> bool:
    """Whether a finer view could add nothing: enough tiles are known, or a few large lettered ones."""
    large = sizes(checked.frames) * scale > _LARGE
    return bool(worth.sum() >= _CONVINCING or worth[large].sum() > _CONVINCING_IF_LARGE)
