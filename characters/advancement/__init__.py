"""Spending Karma to improve a character."""
