"""How a fight is likely to go, found by having the combat engine play it many times."""
