package dev.logwright.runtime.real;

import dev.logwright.runtime.Clock;
import java.util.concurrent.TimeUnit;

/** The machine's own clocks. */
public final class SystemClock implements Clock {
    private final long originNanos = System.nanoTime();

    @Override
    public long wallMillis() {
        return System.currentTimeMillis();
    }

    @Override
    public long monotonicMillis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - originNanos);
    }
}
