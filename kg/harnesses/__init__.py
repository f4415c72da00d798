"""The evaluation harnesses: what each one's source lists as tasks, kept as snapshots."""
