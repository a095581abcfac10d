import pytest

from tests.server.harness import Threaded
from tests.server.people import HOSTED
from wartable.ai.general import Fallback


@pytest.fixture(autouse=True)
def _no_fallback(caplog):
    """A server outlives the error that a general's fallback is in the tests, so its log is searched for one."""
    yield
    assert not [record for record in caplog.get_records("call") if record.exc_info and record.exc_info[0] is Fallback]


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
