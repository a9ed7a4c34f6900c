package dev.logwright.broker.network;

import dev.logwright.runtime.Environment;
import dev.logwright.runtime.Timer;

/** Calls back when nothing has happened for a while. Noting activity is cheap: it only moves a deadline. */
final class IdleTimer {
    private final Environment environment;
    private final long idleMillis;
    private final Runnable onIdle;
    private Timer timer = () -> {};
    private long lastActive;

    /** With a negative {@code idleMillis} it never calls. */
    IdleTimer(Environment environment, long idleMillis, Runnable onIdle) {
        this.environment = environment;
        this.idleMillis = idleMillis;
        this.onIdle = onIdle;
    }

    void start() {
        noteActivity();
        if (idleMillis >= 0) {
            timer = environment.loop().schedule(idleMillis, this::check);
        }
    }

    void noteActivity() {
        lastActive = environment.clock().monotonicMillis();
    }

    void stop() {
        timer.cancel();
    }

    private void check() {
        long quiet = environment.clock().monotonicMillis() - lastActive;
        if (quiet >= idleMillis) {
            onIdle.run();
        } else {
            timer = environment.loop().schedule(idleMillis - quiet, this::check);
        }
    }
}
