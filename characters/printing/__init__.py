"""Sheets and cards laid out for paper."""
