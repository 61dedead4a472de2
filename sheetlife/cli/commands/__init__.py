"""One module a command, each with a `command`. They import the heavy parts only when run."""
