@echo off
rem Lets svmdesk open .svmdesk files, for this user. The folder stays where it is.
reg add HKCU\Software\Classes\.svmdesk /ve /d svmdesk.document /f
reg add HKCU\Software\Classes\svmdesk.document\DefaultIcon /ve /d "%~dp0svmdesk.exe" /f
reg add HKCU\Software\Classes\svmdesk.document\shell\open\command /ve /d "\"%~dp0svmdesk.exe\" \"%%1\"" /f
