"""What is exposed to Assist, and resolving names to it."""
