"""Finds and names the cards in one picture. `pipeline` has the steps in their order."""
