"""Spoken exchanges, timed in a real Home Assistant over real Wyoming sockets."""
