import pytest

from .driver import start


@pytest.fixture
def app():
    return start()
