"""Playing the NPCs by their defaults, when the Judge asks or by itself.

Each step posts the action panel's default as an entry, and a `Series` groups them for one undo.
"""
