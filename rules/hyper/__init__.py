"""Hyperexhaustive and hyperkinetic ranks. The marks are in the build, their state in the vitals."""
