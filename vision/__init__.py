"""Photo in, cards out. Every module that starts with `_` is private; `phase10 read` is the stable way in."""
