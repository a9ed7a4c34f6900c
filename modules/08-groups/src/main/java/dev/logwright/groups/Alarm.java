package dev.logwright.groups;

import dev.logwright.runtime.Environment;
import dev.logwright.runtime.Timer;

/** One timer for many deadlines. It may ring early, so that putting a deadline off costs nothing. */
final class Alarm {
    /** In place of a time: not at all. */
    static final long NEVER = Long.MAX_VALUE;

    private final Environment environment;
    private final Runnable onRing;
    private Timer timer = () -> {};
    private long setFor = NEVER;
    private boolean stopped;

    Alarm(Environment environment, Runnable onRing) {
        this.environment = environment;
        this.onRing = onRing;
    }

    /** Makes sure that it rings at this time of the monotonic clock, or before. */
    void ringBy(long time) {
        if (time < setFor && !stopped) {
            timer.cancel();
            setFor = time;
            timer = environment
                    .loop()
                    .schedule(Math.max(0, time - environment.clock().monotonicMillis()), () -> {
                        setFor = NEVER;
                        onRing.run();
                    });
        }
    }

    void stop() {
        stopped = true;
        timer.cancel();
    }
}
