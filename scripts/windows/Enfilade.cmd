@echo off
setlocal DisableDelayedExpansion
if not exist "%~dp0python\python.exe" goto still_zipped
if "%~1"=="" goto double_click

"%~dp0python\python.exe" -m enfilade_bridge %*
exit /b %errorlevel%

:double_click
title Enfilade
"%~dp0python\python.exe" -m enfilade_bridge serve
if %errorlevel% equ 0 exit /b 0
goto failed

:still_zipped
echo Enfilade needs the rest of its folder. Right-click the zip, choose Extract All, and run Enfilade.cmd from there. 1>&2

:failed
rem A double click's window would close before anyone had read why.
if "%~1"=="" pause
exit /b 1
