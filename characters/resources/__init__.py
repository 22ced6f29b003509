"""Resources rolls: purchases and loans."""
