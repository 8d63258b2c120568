from collections.abc import Iterator

import pytest
from client import Client
from origins import Origin
from servers import run_service


@pytest.fixture(scope="session")
def api(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Client]:
    with run_service(tmp_path_factory.mktemp("open")) as running:
        yield Client(running.url)


@pytest.fixture
def origin() -> Iterator[Origin]:
    with Origin() as server:
        yield server
