"""A seeded search for cheats: one honest seat against a coalition that holds every other key.

`plan` draws a seed's table, and `search` plays it. The honest seat (`seat`, `person`) runs the
real `Peer` on real files. The `coalition` speaks to it over a `wire` in memory, first in the
`lobby` and then through `links`. It keeps its logs as a `branch` each, signs with `tricks`, makes
`mischief`, and finishes false files by `forgery`. `watch` holds the seat's log against all that was
`overheard`, with the help of `cards`, `rolls`, `results` and `stopwatch`, and puts any harm that it
finds in the `report`.
"""
