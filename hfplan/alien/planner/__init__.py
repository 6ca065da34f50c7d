"""Every way to play a roll."""
