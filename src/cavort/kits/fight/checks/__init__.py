"""What `cavort check` finds in fighters."""
