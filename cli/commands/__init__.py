"""Every command's arguments. Each imports its work late, so that `--help` is quick."""

import io
import sys

import click

from ..system.output import Failure
from . import identity, playing, replays, studying, tournament
from . import options as o


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="dragonraid")
@o.plain
@click.pass_context
def dragonraid(context: click.Context, plain: bool) -> None:
    """Card games between peers, with no server and no dealer to trust.

    Without a command it opens the menu. A bot's LEVEL is random, basic, expert,
    expert:N for N simulations a move, or module:Class for one of your own.
    """
    if context.invoked_subcommand is None:
        from ..menu import run_menu

        run_menu(plain=plain)


for _command in (
    *(playing.play, playing.host, playing.join, playing.resume, playing.watch, playing.relay),
    *(playing.accept, playing.repair),
    *(studying.tutorial, studying.rules, studying.position, studying.simulate, studying.deck),
    *(replays.verify, replays.replay, replays.replays, replays.export),
    *(replays.disclose, replays.fairness, studying.bench),
    *(tournament.tournament, identity.identity),
):
    dragonraid.add_command(_command)


def main() -> None:
    """Run the command line, and exit."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    # Each multiply of a proof gives up the GIL, and waits this long for a thinking bot to yield it.
    sys.setswitchinterval(0.0002)
    try:
        sys.exit(dragonraid.main(prog_name="dragonraid", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "dragonraid"
        failure = Failure(f"{error.format_message().rstrip('.')} (see '{command} --help').")
    except (click.Abort, KeyboardInterrupt):
        failure = Failure("Interrupted.", 1)
    except Exception as error:
        from ..system.failures import explain

        failure = explain(error)
    failure.show()
    sys.exit(failure.exit_code)
