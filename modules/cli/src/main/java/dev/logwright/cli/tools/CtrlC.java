package dev.logwright.cli.tools;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Holds the JVM back after Ctrl-C until a tool has finished what it was doing, or has plainly got stuck. */
final class CtrlC {
    private static final long PATIENCE_SECONDS = 8;

    private final CountDownLatch finished = new CountDownLatch(1);
    private final List<Thread> hooks = new ArrayList<>();
    private volatile boolean pressed;

    void onPress(Runnable stop, PrintWriter err) {
        var hook = new Thread(() -> stopAndWait(stop, err), "logwright-ctrl-c");
        hooks.add(hook);
        Runtime.getRuntime().addShutdownHook(hook);
    }

    boolean wasPressed() {
        return pressed;
    }

    void letGo() {
        finished.countDown();
        try {
            hooks.forEach(Runtime.getRuntime()::removeShutdownHook);
        } catch (IllegalStateException alreadyRunning) {
            // The hooks have started, and have nothing left to wait for.
        }
    }

    private void stopAndWait(Runnable stop, PrintWriter err) {
        pressed = true;
        stop.run();
        try {
            if (!finished.await(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                err.println("logwright: Stopped with work unfinished, after waiting " + PATIENCE_SECONDS
                        + " seconds for the cluster or the output.");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
