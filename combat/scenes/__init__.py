"""A scene's things, vehicles, hazards, countdowns and chases, as the Judge sets them up."""
