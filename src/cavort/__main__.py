from cavort.app.cli import main

main(prog_name="cavort")
