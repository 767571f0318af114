"""The wording of read-backs, outcomes and answers."""
