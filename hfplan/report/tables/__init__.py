"""A table as terminal text, CSV, TSV, JSON, Markdown, XLSX or HTML."""
