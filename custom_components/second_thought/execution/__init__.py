"""The only code that acts on the home, and its record."""
