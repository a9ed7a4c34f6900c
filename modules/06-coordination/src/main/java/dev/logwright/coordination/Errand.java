package dev.logwright.coordination;

import dev.logwright.runtime.EventLoop;
import dev.logwright.runtime.Timer;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Work that must be done again whenever something may have changed, but never twice at once. Any number of requests
 * that arrive during one run lead to one more.
 */
public final class Errand {
    private final EventLoop loop;
    private final Supplier<CompletableFuture<Void>> work;
    private Timer timer = () -> {};
    private boolean busy;
    private boolean wanted;
    private boolean stopped;

    /** The work deals with its own setbacks: a future that fails stops the loop. */
    public Errand(EventLoop loop, Supplier<CompletableFuture<Void>> work) {
        this.loop = loop;
        this.work = work;
    }

    public void request() {
        wanted = true;
        if (!busy) {
            busy = true;
            loop.execute(this::runIfWanted);
        }
    }

    /** Makes sure of a run after that long, unless one starts sooner. */
    public void requestIn(long millis) {
        timer.cancel();
        if (!stopped) {
            timer = loop.schedule(millis, this::request);
        }
    }

    /** Starts no more runs. */
    public void stop() {
        stopped = true;
        timer.cancel();
    }

    private void runIfWanted() {
        busy = wanted && !stopped;
        if (busy) {
            wanted = false;
            timer.cancel();
            loop.when(work.get(), done -> runIfWanted());
        }
    }
}
