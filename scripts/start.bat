@echo off
rem Double-click this in Explorer to start the companion.
setlocal
rem Unlike cd, pushd also enters a network folder.
pushd "%~dp0.."
if not defined COMPANION_VENV set "COMPANION_VENV=.venv"
set "LAUNCHER=py"
where /q py || set "LAUNCHER=python"
%LAUNCHER% scripts\environment.py >nul || goto failed
"%COMPANION_VENV%\Scripts\python.exe" -m companion serve %* || goto failed
exit /b 0

:failed
echo The companion has stopped. If Python is missing, install it from python.org, and try again.
pause
exit /b 1
