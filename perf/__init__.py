"""Measurements of speed, memory and accuracy. None of them runs in CI."""
