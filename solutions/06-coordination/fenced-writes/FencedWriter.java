package dev.logwright.coordination.controller;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.Znode;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.coordination.zookeeper.ZooKeeperException;
import dev.logwright.coordination.zookeeper.ZooKeeperException.Kind;
import dev.logwright.runtime.EventLoop;
import dev.logwright.runtime.Failures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
        var fenced = new ArrayList<Op>();
        fenced.add(new Op.Check(Layout.CONTROLLER_EPOCH, epoch));
        fenced.addAll(steps);
        return attempt(fenced, false);
    }

    private CompletableFuture<Void> attempt(List<Op> fenced, boolean mayBeWritten) {
        return zooKeeper
                .write(fenced)
                .exceptionallyCompose(failure -> mayBeWritten ? unlessOwnWrite(fenced, failure) : failedFuture(failure))
                .exceptionallyCompose(failure -> isConnectionLoss(failure)
                        ? pause().thenCompose(paused -> attempt(fenced, true))
                        : failedFuture(failure));
    }

    private CompletableFuture<Void> unlessOwnWrite(List<Op> fenced, Throwable failure) {
        // Step 0 is the fence. If that held, nobody else can have been writing.
        if (!(Failures.cause(failure) instanceof ZooKeeperException conflict) || conflict.step() < 1) {
            return failedFuture(failure);
        }
        Op step = fenced.get(conflict.step());
        return zooKeeper
                .read(step.path())
                .thenCompose(found ->
                        found.map(Znode::data).equals(dataAfter(step)) ? completedFuture(null) : failedFuture(failure));
    }

    private static Optional<String> dataAfter(Op step) {
        if (step instanceof Op.Create create) {
            return Optional.of(create.data());
        }
        return step instanceof Op.Update update ? Optional.of(update.data()) : Optional.empty();
    }

    private static boolean isConnectionLoss(Throwable failure) {
        return Failures.cause(failure) instanceof ZooKeeperException lost && lost.kind() == Kind.CONNECTION_LOST;
    }

    /** Gives the connection a moment to come back. */
    CompletableFuture<Void> pause() {
        var over = new CompletableFuture<Void>();
        loop.schedule(50, () -> over.complete(null));
        return over;
    }
}
