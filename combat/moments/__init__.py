"""A fight's big moments, told as a comic panel with a sound effect.

Nothing is stored. The sound is picked by a checksum of what players were told, so every screen
shows the same one.
"""
