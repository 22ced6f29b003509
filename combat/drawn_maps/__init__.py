"""Laying out a drawn map, which takes both a map and the things of a scene."""
