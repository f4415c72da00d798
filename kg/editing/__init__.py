"""Changing record files in place, with their comments, order and layout kept."""
