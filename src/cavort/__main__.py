from cavort.cli.main import main

main(prog_name="cavort")
