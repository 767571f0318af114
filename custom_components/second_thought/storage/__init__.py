"""Stores that report a failed read or write."""
