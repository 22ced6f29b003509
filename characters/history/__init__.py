"""The earlier versions of a sheet, and restoring one."""
