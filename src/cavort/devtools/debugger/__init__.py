"""The debugger: a driver that pauses, rewinds and reloads. `ui` draws it.

A kit can tell it more, by defining any of these functions in its `debugger.py`:

`state_names(actor)`: its states with their depths, in place of the machine's.
`variables(actor)`: more values to show, by name.
`is_3d(actor)`: whether its x and y are no place on the screen.
`click_distances(world, x, positions)`: how far each actor is from a click, if the kit draws the view.
`warning(program)`: a line to show over the game.
"""
