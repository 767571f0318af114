"""Voice detection, turn ending and the commit window."""
