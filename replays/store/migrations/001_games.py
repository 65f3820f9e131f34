"""Games and their players."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "001", None


def upgrade() -> None:
    op.create_table(
        "game",
        sa.Column("file", sa.String, primary_key=True),
        *(
            sa.Column(name, sa.String, nullable=False)
            for name in ("stamp", "id", "game", "event", "state")
        ),
        sa.Column("date", sa.Integer, nullable=False),
        sa.Column("rounds", sa.Integer, nullable=False),
        sa.Column("claimed", sa.Boolean, nullable=False),
    )
    op.create_table(
        "player",
        sa.Column(
            "file", sa.String, sa.ForeignKey("game.file", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("number", sa.Integer, primary_key=True),
        *(
            sa.Column(name, sa.String, nullable=False)
            for name in ("name", "folded", "key", "level")
        ),
        sa.Column("place", sa.Integer),
    )
