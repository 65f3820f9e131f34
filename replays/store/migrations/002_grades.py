"""The grade of each result, in place of the mark for a claimed one."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "002", "001"


def upgrade() -> None:
    # Only a file's signatures give its grade, and the library verifies every file that has no row.
    op.execute("DELETE FROM player")
    op.execute("DELETE FROM game")
    with op.batch_alter_table("game") as game:
        game.drop_column("claimed")
        game.add_column(sa.Column("grade", sa.String))
