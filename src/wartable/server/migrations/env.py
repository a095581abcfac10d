"""Alembic runs this to migrate the connection that `migrating.upgrade` hands it, within that one's transaction."""

from alembic import context

from wartable.server.migrating import STAMPS

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True, version_table=STAMPS)
context.run_migrations()
