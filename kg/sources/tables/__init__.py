"""Spreadsheets as people save them: their sheets, their header row, and the values in their cells."""
