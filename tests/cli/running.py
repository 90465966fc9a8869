import json
import sys
from typing import NamedTuple

import pytest

from cli.main import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code in (0, 1), self.err
        return json.loads(self.out)


def runner(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["warherald", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Ran(stop.value.code or 0, *capsys.readouterr())

    return run
