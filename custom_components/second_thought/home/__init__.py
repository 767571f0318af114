"""The home as Assist may see it, and the only way to change it."""
