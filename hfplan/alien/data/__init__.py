"""The dummy players' d10 numbering."""
