"""The photos that the table has confirmed: look at them, delete them, export them for training."""
