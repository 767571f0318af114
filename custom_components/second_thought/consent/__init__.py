"""What may be done, and whether the person agreed to it.

Pure decisions: no I/O, no Home Assistant import, and the time is passed in.
"""
