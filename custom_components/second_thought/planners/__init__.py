"""Text to Candidate. Nothing here can call a service."""
