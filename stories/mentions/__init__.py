"""What each `@` in a text links to, and what mentions a page.

A text is stored as typed, with no ids, so no export or reply gives away what it links to. A
player's words are tied only to what players can see, and a link to something hidden is drawn
exactly as words that match nothing. A rogue has no row, so its name is matched when the text is
read.
"""
