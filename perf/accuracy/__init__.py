"""Precision and recall of the link rules, against model-labelled pages."""
