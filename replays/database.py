"""SQLite through sqlmodel, brought up to date by alembic."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, event, inspect, text
from sqlalchemy.exc import DatabaseError
from sqlmodel import Session, create_engine

from .home import HomeError

_BUSY = 30  # Seconds to wait for another process's transaction.


class Database:
    def __init__(self, path: Path, migrations: Path) -> None:
        """`migrations` holds files named `NUMBER_what.py`. Raises `HomeError` or `OSError`."""
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
        self._path = path
        url = URL.create("sqlite", database=str(path))
        self._engine = create_engine(url, poolclass=NullPool, connect_args={"timeout": _BUSY})
        event.listen(self._engine, "connect", _configure)
        event.listen(self._engine, "begin", lambda it: it.exec_driver_sql("BEGIN IMMEDIATE"))
        with self.transaction() as session:
            self._migrate(session.connection(), migrations)

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        """It is on disk when the block ends, or not at all. Raises `HomeError`."""
        try:
            with Session(self._engine, expire_on_commit=False) as session, session.begin():
                yield session
        except DatabaseError as error:
            raise HomeError(f"{self._path} cannot be used: {error.orig}.") from None

    def _migrate(self, connection: Connection, migrations: Path) -> None:
        known = sorted(path.name.partition("_")[0] for path in migrations.glob("[0-9]*.py"))
        if inspect(connection).has_table("alembic_version"):
            current = connection.scalar(text("SELECT version_num FROM alembic_version"))
            if current == known[-1]:
                return  # Importing alembic takes half a second.
            if current not in known:
                raise HomeError(f"{self._path} is from a newer dragonraid; upgrade to open it.")
        from alembic import command, config

        settings = config.Config(attributes={"connection": connection})
        for option, folder in (
            ("script_location", Path(__file__).with_name("alembic")),
            ("version_locations", migrations),
        ):
            settings.set_main_option(option, str(folder).replace("%", "%%"))
        settings.set_main_option("path_separator", "newline")
        command.upgrade(settings, "head")


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # Otherwise the driver begins transactions of its own.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
