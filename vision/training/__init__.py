"""Draws scenes, trains and exports the reader. Private; `phase10 train` is the stable way in."""
