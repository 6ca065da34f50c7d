"""What people type and save: decoding, names, versions, errors and atomic writes."""
