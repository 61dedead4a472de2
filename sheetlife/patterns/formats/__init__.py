"""One module for each way in which people keep a pattern in a file."""
