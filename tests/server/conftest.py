import pytest

from tests.server.harness import Threaded
from tests.server.people import HOSTED


@pytest.fixture
def launch(tmp_path):
    """Starts servers, all on the test's one data folder."""
    started = []

    def launch_one(**options):
        started.append(Threaded(tmp_path / "home", **options))
        return started[-1]

    yield launch_one
    for each in started:
        each.stop()


@pytest.fixture
def server(launch):
    return launch()


@pytest.fixture
def hosted(launch):
    return launch(settings=HOSTED)


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """A hosted server that a module's tests share."""
    server = Threaded(tmp_path_factory.mktemp("club"), settings=HOSTED)
    yield server
    server.stop()


@pytest.fixture(scope="module")
def annex(club):
    """Another on the same database."""
    server = Threaded(club.home, settings=HOSTED)
    yield server
    server.stop()
