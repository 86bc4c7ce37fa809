"""Follows cards through the frames of a film."""
