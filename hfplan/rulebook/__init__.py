"""Rule records, each edition's parameters, and look-up."""
