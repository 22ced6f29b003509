@echo off
rem Double-click to start uhweb so that phones on the same network can connect.
call "%~dp0run.cmd" --lan %*
