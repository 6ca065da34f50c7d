"""One module for each command. Each has a `command` function, or a typer `app` of several."""
