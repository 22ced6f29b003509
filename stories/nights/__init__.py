"""The end of a game night, and the newspaper's front page that tells of it.

A front page, or issue, is drafted from the players' events alone. It stores which entries and foes
its words rest on, and each read checks that none has since been hidden or undone.
"""
