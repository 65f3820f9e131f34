"""The environment in which alembic runs any of our databases' migrations."""
