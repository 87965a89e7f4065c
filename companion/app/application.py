"""What every use case works with. The server, the phone's worker and the tests each put one together."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from companion.app.cameras.registry import Cameras
from companion.app.heavy_work import HeavyWork
from companion.app.turns import Turns
from companion.tables.service import Tables

if TYPE_CHECKING:
    from vision.reader import Reader

DEFAULT_READER = "net"


@dataclass(frozen=True)
class Application:
    tables: Tables
    reader: Callable[[str], "Reader"]  # by name, or a refusal that says what to install
    heavy_work: HeavyWork
    drop_slurs: bool = False  # where neither the request nor a table says
    family: bool = False  # likewise
    cameras: Cameras = field(default_factory=Cameras)
    solver_turns: Turns = field(default_factory=Turns)
