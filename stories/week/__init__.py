"""The week between game nights: what each hero does, settled when the clock moves."""
