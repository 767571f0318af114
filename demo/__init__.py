"""A furnished Home Assistant on loopback, with Second Thought set up."""
