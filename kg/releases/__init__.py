"""What a build takes over from the previous release: its IRIs, its history, and the list of changes."""
