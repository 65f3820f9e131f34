"""The frontends that print lines: `--plain` and `--json`."""
