@echo off
rem Double-click to play. It finds a Python that is new enough, and runs launch.py with it.
setlocal
rem Otherwise a py.bat or python.exe in the current folder would be run first.
set "NoDefaultCurrentDirectoryInExePath=1"
set "launcher=%~dp0launch.py"
if not exist "%launcher%" goto zipped

set "PYTHONHOME="
set "PYTHONPATH="

rem Each is tried, not just looked for: "python" may be Windows' shortcut to its Store.
set "check=import sys; sys.exit(sys.version_info < (3, 11))"
set "python=py -3 -I"
%python% -c "%check%" >nul 2>nul
if "%errorlevel%"=="0" goto play
set "python=python -I"
%python% -c "%check%" >nul 2>nul
if "%errorlevel%"=="0" goto play
set "python=uv run --no-config"
uv --version >nul 2>nul
if "%errorlevel%"=="0" goto play

echo Kuhhandel needs Python 3.11 or later, which is free.
echo Install it from https://www.python.org/downloads/ and double-click this file again.
goto failed

:zipped
echo Unpack the ZIP first: right-click it and choose "Extract All".
echo Then double-click this file in the unpacked folder.
goto failed

:play
%python% "%launcher%" %*
if "%errorlevel%"=="0" exit /b 0

:failed
rem Keep the window open until its message has been read.
pause
exit /b 1
