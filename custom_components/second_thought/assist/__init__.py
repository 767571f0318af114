"""Assist's pipelines, speech engines and satellites."""
