package dev.logwright.clients.internal;

import dev.logwright.runtime.Environment;
import dev.logwright.runtime.Timer;

/** Runs a task at the earliest of the times that it has been asked for since it last ran. */
public final class Alarm {
    /** A time that never comes. */
    public static final long NEVER = Long.MAX_VALUE;

    private final Environment environment;
    private final Runnable task;
    private long due = NEVER;
    private Timer timer = () -> {};

    public Alarm(Environment environment, Runnable task) {
        this.environment = environment;
        this.task = task;
    }

    /** Runs the task soon, but not inside this call. */
    public void ring() {
        ringAt(environment.clock().monotonicMillis());
    }

    public void ringAt(long time) {
        if (time >= due) {
            return;
        }
        timer.cancel();
        due = time;
        long now = environment.clock().monotonicMillis();
        timer = environment.loop().schedule(Math.max(time, now) - now, () -> {
            due = NEVER;
            task.run();
        });
    }
}
