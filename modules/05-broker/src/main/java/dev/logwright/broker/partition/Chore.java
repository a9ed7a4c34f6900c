package dev.logwright.broker.partition;

import dev.logwright.broker.Refusal;
import dev.logwright.runtime.EventLoop;
import dev.logwright.runtime.Timer;
import java.util.Iterator;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Housekeeping that goes round the partitions, one at a time, rests, and goes round again. */
public final class Chore {
    private static final long LONGEST_FIRST_REST_MILLIS = 30_000;

    private final EventLoop loop;
    private final Partitions partitions;
    private final long restMillis;
    private final Function<Partition, CompletableFuture<Void>> job;
    private Timer rest = () -> {};
    private boolean stopped;

    private Chore(
            EventLoop loop, Partitions partitions, long restMillis, Function<Partition, CompletableFuture<Void>> job) {
        this.loop = loop;
        this.partitions = partitions;
        this.restMillis = Math.max(1, restMillis);
        this.job = job;
    }

    /** Starts to delete the segments that are too old or too many. */
    public static Chore retention(EventLoop loop, Partitions partitions, long restMillis) {
        return new Chore(loop, partitions, restMillis, Partition::applyRetention).beginSoon();
    }

    /** Starts to compact the logs that call for it. */
    public static Chore compaction(EventLoop loop, Partitions partitions, long restMillis) {
        return new Chore(loop, partitions, restMillis, Partition::compact).beginSoon();
    }

    public void stop() {
        stopped = true;
        rest.cancel();
    }

    /** A broker that restarts on a full disk should not wait out a long rest before it makes room. */
    private Chore beginSoon() {
        beginAfter(Math.min(restMillis, LONGEST_FIRST_REST_MILLIS));
        return this;
    }

    private void beginAfter(long delayMillis) {
        rest = loop.schedule(delayMillis, () -> visit(partitions.all().iterator()));
    }

    private void visit(Iterator<Partition> remaining) {
        if (stopped) {
            return;
        }
        if (!remaining.hasNext()) {
            beginAfter(restMillis);
            return;
        }
        Partition partition = remaining.next();
        // A log that is offline or out of space has said so. The others still need their turn.
        var attempt = Refusal.answering(() -> job.apply(partition).thenApply(done -> true), refusal -> false);
        loop.when(attempt, succeeded -> visit(remaining));
    }
}
