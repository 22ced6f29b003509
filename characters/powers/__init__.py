"""Using a power from a sheet, between fights.

It runs on the combat engine, in a fight of one or two that is never stored.
"""
