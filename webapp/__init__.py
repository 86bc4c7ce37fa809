"""The web app and the command line. Every module that starts with `_` is private."""
