import pytest

from tests.cli.running import runner


@pytest.fixture
def warherald(monkeypatch, capsys):
    return runner(monkeypatch, capsys)
