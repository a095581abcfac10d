import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from tests.store.cluster import PASSWORD
from wartable.server import database, layout, migrating
from wartable.server.refusals import StoreFault


def test_the_migrations_build_the_layout(store):
    with store.transaction() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": migrating.STAMPS})
        assert compare_metadata(context, layout.metadata) == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (f"UPDATE {migrating.STAMPS} SET version_num = '999'", "newer Wartable"),
        (f"DROP TABLE {migrating.STAMPS}", "not a Wartable database"),
    ],
)
def test_a_database_that_is_not_ours_to_change_is_refused(url, store, change, cause):
    with store.transaction(writes=True) as connection:
        connection.execute(text(change))
    with pytest.raises(StoreFault, match=cause) as refused:
        database.connect(url)
    assert PASSWORD not in str(refused.value)


def test_a_bad_url_is_refused_by_its_cause_and_its_password_is_never_quoted(cluster):
    for url, cause in [
        (cluster.url("absent"), 'database "absent" does not exist'),
        (cluster.url("postgres", f"not-{PASSWORD}"), "password authentication failed"),
        (cluster.url("postgres").replace("port=5432", "port=1"), "No such file"),
        (cluster.url("postgres", f"a@{PASSWORD}"), "%40"),
        (cluster.url("postgres").replace("postgresql:", "mysql:"), "must be postgresql://"),
        ("sqlite:///:memory:", "would lose every game"),
    ]:
        with pytest.raises(StoreFault, match=cause) as refused:
            database.connect(url)
        assert PASSWORD not in str(refused.value)


def test_without_the_driver_it_says_what_to_install(cluster, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(StoreFault, match="the postgres extra"):
        database.connect(cluster.url("postgres"))


def test_a_commit_waits_for_the_disk_even_where_postgresql_is_set_not_to(cluster):
    url = cluster.new_database()
    cluster.run(f"ALTER DATABASE {url.partition('@/')[2].partition('?')[0]} SET synchronous_commit = off")
    engine = database.connect(url)
    with engine.connect() as connection:
        assert connection.scalar(text("SHOW synchronous_commit")) == "on"
    engine.dispose()
