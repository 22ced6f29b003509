@echo off
rem Double-click to start uhweb. It installs whatever is missing into this checkout.
setlocal
set "NEW_ENOUGH=import sys; sys.exit(sys.version_info < (3, 11))"
set "PYTHON=py -3"
%PYTHON% -c "%NEW_ENOUGH%" >nul 2>nul && goto start
set "PYTHON=python"
%PYTHON% -c "%NEW_ENOUGH%" >nul 2>nul && goto start
echo uhweb needs Python 3.11 or later. Install it from python.org, then try again. 1>&2
pause
exit /b 1

:start
%PYTHON% "%~dp0start.py" %*
set "STATUS=%ERRORLEVEL%"
rem A window opened by a double click would close before its last line was read.
if not "%STATUS%"=="0" pause
exit /b %STATUS%
