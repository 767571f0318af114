"""A real Home Assistant on loopback, with scripted devices and services around it.

The tests, the benchmarks and the demo share it. Every time it records is `time.monotonic()`.
"""
