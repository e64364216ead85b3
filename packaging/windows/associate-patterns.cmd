@echo off
rem Lets Explorer open Life patterns with the lifefield.exe in this folder, for this user only.
rem "associate-patterns remove" undoes that. An extension that another program has stays with that program.
setlocal DisableDelayedExpansion
set "program=%~dp0lifefield.exe"
rem With !name!, characters such as an ampersand in the folder's name stay text.
setlocal EnableDelayedExpansion
set "classes=HKCU\Software\Classes"
set "extensions=rle cells lif life mc mcl lifefield"

if /i "%~1"=="remove" goto remove
if not "%~1"=="" goto usage
if not exist "!program!" goto no_program

reg add "%classes%\Lifefield.Pattern" /ve /d "Life pattern" /f >nul
if errorlevel 1 goto failed
reg add "%classes%\Lifefield.Pattern\DefaultIcon" /ve /d "!program!,0" /f >nul
if errorlevel 1 goto failed
reg add "%classes%\Lifefield.Pattern\shell\open\command" /ve /d "\"!program!\" \"%%1\"" /f >nul
if errorlevel 1 goto failed
for %%e in (%extensions%) do call :add_extension %%e
echo Lifefield now opens these files: %extensions%
echo If one still opens in another program, right-click it and choose "Open with".
echo Run this again if you move this folder. To undo it, run: associate-patterns remove
pause
exit /b 0

:remove
for %%e in (%extensions%) do call :remove_extension %%e
reg delete "%classes%\Lifefield.Pattern" /f >nul 2>&1
echo Lifefield is no longer associated with patterns.
exit /b 0

:add_extension
reg query "HKCR\.%1" >nul 2>&1
if errorlevel 1 reg add "%classes%\.%1" /ve /d Lifefield.Pattern /f >nul
reg add "%classes%\.%1\OpenWithProgids" /v Lifefield.Pattern /t REG_NONE /f >nul
exit /b

:remove_extension
reg delete "%classes%\.%1\OpenWithProgids" /v Lifefield.Pattern /f >nul 2>&1
rem Windows ignores a default that names a type which is gone, so the extension's own key can stay.
exit /b

:usage
echo Usage: associate-patterns [remove]
exit /b 2

:no_program
echo There is no lifefield.exe beside this file. Unpack the whole ZIP first.
pause
exit /b 1

:failed
echo The registry could not be changed.
pause
exit /b 1
