"""The command line: options in, a call, a report out."""
