"""Whether a ship can land on a site and leave it again."""
