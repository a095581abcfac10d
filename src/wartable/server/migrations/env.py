"""Alembic runs this to migrate the connection that `database.connect` hands it, within that one's transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
