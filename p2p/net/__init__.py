"""This package connects the peers of a game, using trio. Start with `peer`.

One peer is the forwarder, which puts everyone's records in order and passes them on. That is the
host, unless the host is lost. It runs a `Hub`, and each other peer runs a `Spoke`.
"""
