"""Rows of cells, from CSV, workbooks and Markdown, and back to CSV."""
