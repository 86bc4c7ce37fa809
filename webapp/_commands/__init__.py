"""One module for each `phase10` command, named after it, with the click command as `command`."""
