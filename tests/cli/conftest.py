import json
from dataclasses import dataclass
from pathlib import Path

import pytest

from companion.cli import main


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def bananas(capsys, tmp_path, monkeypatch):
    """Runs the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main(list(map(str, arguments)))
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture
def saved(bananas):
    def save(name, content):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return save
