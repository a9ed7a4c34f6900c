package dev.logwright.coordination.controller;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.runtime.EventLoop;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * The only way in which a controller writes to ZooKeeper. A controller can be replaced without noticing, so it is
 * ZooKeeper that checks, as part of every write, that there has been no election since.
 */
final class FencedWriter {
    private final ZooKeeper zooKeeper;
    private final EventLoop loop;
    private final int epoch;

    FencedWriter(ZooKeeper zooKeeper, EventLoop loop, int epoch) {
        this.zooKeeper = zooKeeper;
        this.loop = loop;
        this.epoch = epoch;
    }

    /** Writes groups of steps in order, each group whole or not at all. No path may be in more than one step. */
    CompletableFuture<Void> write(List<List<Op>> groups) {
        CompletableFuture<Void> written = completedFuture(null);
        for (List<Op> piece : Multis.split(groups)) {
            written = written.thenCompose(earlier -> writePiece(piece));
        }
        return written;
    }

    /**
     * Makes all these steps in one write, on condition that the version of {@code Layout.CONTROLLER_EPOCH} is the epoch.
     *
     * <p>After {@code CONNECTION_LOST} it makes a {@link #pause} and tries again, for as long as it takes. The attempt that
     * was lost may have succeeded. So if a later one fails at one of these steps, and that step's znode is as the step would
     * have left it (with the same data, or gone), the write counts as made. Any other failure is the result.
     *
     * @param steps creations, updates and deletions, each of a different path. There may be none
     */
    CompletableFuture<Void> writePiece(List<Op> steps) {
        throw new UnsupportedOperationException("not written yet: FencedWriter.writePiece");
    }

    // Add your own private fields and helper methods here.

    /** Gives the connection a moment to come back. */
    CompletableFuture<Void> pause() {
        var over = new CompletableFuture<Void>();
        loop.schedule(50, () -> over.complete(null));
        return over;
    }
}
