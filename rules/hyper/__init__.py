"""Hyperexhaustive and hyperkinetic ranks. The marks are in the build, their state in the vitals.

`Body.profile` has a surge or a burnout applied and `Body.usual` does not, so a copy made in a fight
starts from `usual`.
"""
