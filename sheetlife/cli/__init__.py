"""The command line: a thin layer over the public API, and the only one that prints."""
