@echo off
rem Runs the logwright command from the jars in lib. It needs a JDK, and no other program.
setlocal
for %%d in ("%~dp0.") do set "root=%%~fd"
rem A release keeps this script in bin.
if not exist "%root%\lib\" for %%d in ("%~dp0..") do set "root=%%~fd"
if not exist "%root%\lib\" goto nolib
if exist "%root%\lib\unfinished-update" goto unfinished

set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME:"=%\bin\java.exe"
"%java%" --describe-module jdk.compiler >nul 2>&1
if errorlevel 1 goto nojdk
"%java%" --describe-module jdk.jpackage >nul 2>&1
if errorlevel 1 goto nojdk

rem A short command is over before the optimising compiler pays for itself; whatever moves records needs it.
set "jit=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
if "%~1"=="server" set "jit="
rem To a client throughput matters more than pauses, and the default collector is slow with large buffers.
rem Left to its own goal, the parallel one grows the heap until touching new memory costs more than collecting would.
for %%c in (produce consume perf mirror) do if "%~1"=="%%c" set "jit=-XX:+UseParallelGC -XX:GCTimeRatio=19"

rem The command writes UTF-8, so the console must read it.
for /f "tokens=2 delims=:." %%p in ('chcp') do set "codepage=%%p"
chcp 65001 >nul <nul
"%java%" %jit% -cp "%root%\lib\*" "-Dlogwright.root=%root%" -Dfile.encoding=UTF-8 --enable-native-access=ALL-UNNAMED dev.logwright.cli.Logwright %*
set "status=%errorlevel%"
chcp %codepage% >nul <nul
exit /b %status%

:nolib
echo logwright: the lib folder is missing. Unpack the whole zip, and run the logwright in that. 1>&2
exit /b 1

:unfinished
echo logwright: an update of this folder did not finish. Your work is safe. Run the same update again. 1>&2
exit /b 1

:nojdk
echo logwright: "%java%" is missing, too old, or has no compiler. Install a JDK, 17 or later, and set JAVA_HOME to it. 1>&2
exit /b 1
