@echo off
rem Runs the logwright command from this checkout, and builds it first when the reference has changed.
setlocal
for %%d in ("%~dp0.") do set "root=%%~fd"

set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME:"=%\bin\java.exe"
"%java%" --describe-module jdk.compiler >nul 2>&1
if errorlevel 1 goto nojdk
"%java%" --describe-module jdk.jpackage >nul 2>&1
if errorlevel 1 goto nojdk

set "build="
pushd "%root%"
for /f "usebackq delims=" %%b in (`call "%java%" -XX:TieredStopAtLevel^=1 modules\cli\src\launcher\Build.java .`) do set "build=%%b"
popd
if not defined build exit /b 1

rem A short command is over before the optimising compiler pays for itself; whatever moves records needs it.
set "jit=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
if "%~1"=="server" set "jit="
rem To a client throughput matters more than pauses, and the default collector is slow with large buffers.
rem Left to its own goal, the parallel one grows the heap until touching new memory costs more than collecting would.
for %%c in (produce consume perf mirror) do if "%~1"=="%%c" set "jit=-XX:+UseParallelGC -XX:GCTimeRatio=19"

rem The command writes UTF-8, so the console must read it.
for /f "tokens=2 delims=:." %%p in ('chcp') do set "codepage=%%p"
chcp 65001 >nul <nul
"%java%" %jit% -cp "%root%\.logwright\builds\%build%\*" "-Dlogwright.root=%root%" -Dfile.encoding=UTF-8 --enable-native-access=ALL-UNNAMED dev.logwright.cli.Logwright %*
set "status=%errorlevel%"
chcp %codepage% >nul <nul
exit /b %status%

:nojdk
echo logwright: "%java%" is missing, too old, or has no compiler. Install a JDK, 17 or later, and set JAVA_HOME to it. 1>&2
exit /b 1
