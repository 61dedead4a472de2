"""The page in the browser: a second thin door onto the public API, beside the command line.

`serving` starts and stops the server, `access` decides who may speak to it, and `routes` answers.
Whatever reads a user's file or may take long is one of `tasks`, which `jobs` runs in a process.
"""

from sheetlife.app.serving import serve

__all__ = ["serve"]
