package dev.logwright.testkit;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/**
 * Ends a Maven or IDE run of a student's code when a test does not return, and says where it was. JUnit finds this class
 * as a service. It ends the whole JVM, because nothing less stops an endless loop; under a debugger it does nothing.
 */
public final class HangGuard implements TestExecutionListener {
    // The checker times each try of a property, but this can only time the whole test.
    private static final int PATIENCE = 3;

    private @Nullable Timer alarm;

    @Override
    public void executionStarted(TestIdentifier test) {
        if (test.isTest()
                && test.getSource().orElse(null) instanceof MethodSource method
                && StudentRun.of(method.getJavaClass()).isPresent()
                && !isDebugging()) {
            Duration limit = TimeLimit.value().multipliedBy(PATIENCE);
            alarm = new Timer("hang guard", true);
            alarm.schedule(new GiveUp(method, limit), limit.toMillis());
        }
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (alarm != null) {
            alarm.cancel();
        }
    }

    private static boolean isDebugging() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .anyMatch(option -> option.contains("jdwp"));
    }

    private static final class GiveUp extends TimerTask {
        private final MethodSource test;
        private final Duration limit;

        GiveUp(MethodSource test, Duration limit) {
            this.test = test;
            this.limit = limit;
        }

        @Override
        public void run() {
            System.err.println("Stuck: " + test.getMethodName() + " has not ended after " + limit.toSeconds()
                    + " s. Is it an endless loop, or a wait that nothing ends? LOGWRIGHT_TIMEOUT gives it longer.");
            String chapterPackage = test.getJavaClass().getPackageName();
            Thread.getAllStackTraces()
                    .forEach((thread, frames) -> Stream.of(frames)
                            .filter(frame -> frame.getClassName().startsWith(chapterPackage))
                            .findFirst()
                            .ifPresent(frame -> System.err.println("Thread " + thread.getName() + " is at " + frame)));
            System.err.flush();
            System.exit(1);
        }
    }
}
