"""Pathfinding for actors that walk under the `platformer` kit's gravity.

`places` finds where an actor can stand or hang, `flights` where it can jump or fall to from there, and
`graph` remembers both. `search` finds a path, `budget` spreads that work over ticks, and `follow` walks it.
"""
