import pytest

from tests.server.harness import Threaded
from tests.server.people import HOSTED
from tests.store.cluster import Cluster
from wartable.server import database
from wartable.server.store import Store


@pytest.fixture(scope="session")
def cluster():
    with Cluster() as running:
        yield running


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def new_url(request, tmp_path_factory):
    """Gives empty databases, so a test that uses it runs on each kind."""
    if request.param == "postgresql":
        return request.getfixturevalue("cluster").new_database
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('database')}/games.sqlite"


@pytest.fixture
def url(new_url):
    return new_url()


@pytest.fixture
def store(url):
    """The test's own way into the database, past any server's memory."""
    opened = Store(database.connect(url))
    yield opened
    opened.engine.dispose()


@pytest.fixture
def launch():
    """Starts hosted servers in threads, for the tests that need no process."""
    started = []

    def launch_one(url, **options):
        started.append(Threaded(url, settings=HOSTED, **options))
        return started[-1]

    yield launch_one
    for each in started:
        each.stop()
