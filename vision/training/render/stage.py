"""The table and the camera above it. Lengths are in tile widths; z points up from the table."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats
from vision.geometry.frames import make_frames, projected, rotations

Random = np.random.Generator


def log_uniform(rng: Random, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


@dataclass
class Tile:
    x: float
    y: float
    angle: float
    letter: str = ""  # empty when face down
    mirrored: bool = False
    layer: int = 0  # above 0 in a heap
    width: float = 1  # over its height


def table_frames(tiles: list[Tile]) -> Floats:
    poses = np.array([(tile.x, tile.y, tile.angle, tile.width) for tile in tiles]).reshape(-1, 4)
    axes = rotations(poses[:, 2])
    axes[:, :, 0] *= poses[:, 3:]
    return make_frames(axes, poses[:, :2])


@dataclass(frozen=True)
class Camera:
    matrix: Floats  # 3×4
    width: int
    height: int
    foot: Floats  # the point of the table below the lens

    def plane(self, z: float) -> Floats:
        """The homography from the plane at height z to the picture."""
        return np.column_stack([self.matrix[:, :2], self.matrix[:, 2] * z + self.matrix[:, 3]])

    def frames(self, tiles: list[Tile], thickness: float) -> Floats:
        frames = table_frames(tiles)
        layers = np.array([tile.layer for tile in tiles])
        for layer in set(layers.tolist()):
            frames[layers == layer] = projected(self.plane(thickness * (layer + 1)), frames[layers == layer])
        return frames

    def reframed(self, scale: Floats | float, shift: Floats, width: int, height: int) -> "Camera":
        change = np.eye(3)
        change[[0, 1], [0, 1]] = scale
        change[:2, 2] = shift
        return Camera(change @ self.matrix, width, height, self.foot)


def look_at(target: Floats, *, tilt: float, seat: float, roll: float, distance: float) -> Camera:
    """A camera that shows a tile at `target` one pixel wide, at the origin. Angles are in radians."""
    lean = np.array([[1, 0, 0], [0, np.cos(tilt), -np.sin(tilt)], [0, -np.sin(tilt), -np.cos(tilt)]])
    about_table, about_lens = np.eye(3), np.eye(3)
    about_table[:2, :2], about_lens[:2, :2] = rotations(seat), rotations(roll)
    axes = about_lens @ lean @ about_table
    lens = np.append(target, 0) - distance * axes[2]
    matrix = np.diag([distance, distance, 1]) @ np.column_stack([axes, -axes @ lens])
    return Camera(matrix, 1, 1, lens[:2])
