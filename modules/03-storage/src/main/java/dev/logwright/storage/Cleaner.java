package dev.logwright.storage;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.runtime.Failures;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * One run of compaction. {@link CleanerPlan} chooses the segments and {@link CleanerPass} copies them; this class puts
 * the copies into the log. It replaces a <em>group</em> of neighbouring segments at a time, oldest first, so that a
 * key's old values are gone before its tombstone can go. A crash at any step leaves either the old group or the new
 * segment:
 *
 * <ol>
 *   <li>Write the replacement under a swap name, and sync it and its name.
 *   <li>Write a checkpoint that lists it. <em>This is the moment at which the swap happens.</em>
 *   <li>Give it its proper name, and delete the old segments.
 * </ol>
 *
 * Recovery finishes a swap that the checkpoint lists, and discards any other.
 */
final class Cleaner {
    private final LogParts log;
    private final LogConfig config;
    private final CleanerPolicy policy;
    private final BooleanSupplier calledOff;
    private final int maxKeys;

    Cleaner(LogParts log, LogConfig config, CleanerPolicy policy, BooleanSupplier calledOff, int maxKeys) {
        this.log = log;
        this.config = config;
        this.policy = policy;
        this.calledOff = calledOff;
        this.maxKeys = maxKeys;
    }

    CompletableFuture<Void> run() {
        return log.shared().compactions().run(this::begin).exceptionallyCompose(failure -> {
            boolean expected = calledOff.getAsBoolean() && Failures.cause(failure) instanceof StorageException;
            return expected ? completedFuture(null) : failedFuture(failure);
        });
    }

    private CompletableFuture<Void> begin() {
        OptionalLong target = CleanerPlan.target(
                log.segments().summaries(), log.checkpointer().cleaned(), config, policy.limit(), log.now());
        return target.isPresent() ? cleanUpTo(target.getAsLong()) : completedFuture(null);
    }

    /** Makes one pass, and then more if the keys did not all fit into its map. */
    private CompletableFuture<Void> cleanUpTo(long target) {
        long from =
                Math.max(log.checkpointer().cleaned().offset(), log.segments().startOffset());
        if (from > target) {
            return completedFuture(null);
        }
        var keys = new KeyMap((int) Math.min(maxKeys, target - from), from);
        var pass = new CleanerPass(log.disk(), log.directory(), config, policy, calledOff, keys);
        return step(() -> readKeys(pass, between(from, target)))
                .thenCompose(read -> replaceAll(pass))
                .thenCompose(replaced -> step(() -> recordProgress(pass)))
                .thenApply(recorded -> pass.progress().offset())
                .thenCompose(reached -> reached > from && reached < target ? cleanUpTo(target) : completedFuture(null));
    }

    private CompletableFuture<Void> readKeys(CleanerPass pass, List<SegmentState> dirty) {
        return log.guard().offload(() -> pass.readKeys(dirty));
    }

    private CompletableFuture<Void> recordProgress(CleanerPass pass) {
        Checkpoint present = log.checkpointer().snapshot();
        return log.checkpointer().commit(new Checkpoint(present.startOffset(), pass.progress(), present.segments()));
    }

    private CompletableFuture<Void> replaceAll(CleanerPass pass) {
        var done = new CompletableFuture<Void>();
        replaceFrom(0, pass, done);
        return done;
    }

    /** Each group is a chore of its own, so that checkpoints and retention get their turns between. */
    private void replaceFrom(long offset, CleanerPass pass, CompletableFuture<Void> done) {
        CompletableFuture<OptionalLong> reached = step(() -> {
            List<SegmentState> left = between(offset, pass.progress().offset());
            return left.isEmpty()
                    ? completedFuture(OptionalLong.empty())
                    : replace(CleanerPlan.group(left, config.segmentBytes()), pass);
        });
        log.shared()
                .loop()
                .when(
                        reached,
                        next -> next.ifPresentOrElse(from -> replaceFrom(from, pass, done), () -> done.complete(null)),
                        done::completeExceptionally);
    }

    /** Takes the three steps for one group, and gives the offset at which the next group begins. */
    private CompletableFuture<OptionalLong> replace(List<SegmentState> group, CleanerPass pass) {
        long now = log.now();
        int from = log.segments().indexOf(group.get(0).baseOffset());
        int to = from + group.size();
        return log.guard().offloadCall(() -> pass.copy(group, now)).thenCompose(copy -> {
            SegmentFiles swap = SegmentFiles.swap(log.directory(), copy.baseOffset(), copy.generation());
            // The pass may never finish, so the tombstones that it has dated must be remembered now.
            Checkpoint next = log.checkpointer()
                    .snapshot()
                    .replacing(from, to, copy)
                    .withTombstonesDueBy(pass.progress().tombstonesDue());
            return log.checkpointer()
                    .commit(next)
                    .exceptionallyCompose(failure -> abandon(swap, failure))
                    .thenCompose(committed -> putInPlace(from, to, copy, swap))
                    .thenApply(swapped -> OptionalLong.of(copy.nextOffset()));
        });
    }

    /** If the checkpoint may have been written after all, the log is offline, and the guard leaves the files alone. */
    private CompletableFuture<Void> abandon(SegmentFiles swap, Throwable failure) {
        return log.guard().offload(() -> swap.deleteDurably(log.disk())).thenCompose(deleted -> failedFuture(failure));
    }

    private CompletableFuture<Void> putInPlace(int from, int to, SegmentState copy, SegmentFiles swap) {
        List<Segment> old = log.segments().replace(from, to, List.of(copy));
        log.leases().moveAside(old.get(0));
        log.guard().run(() -> swap.renameTo(log.disk(), SegmentFiles.of(log.directory(), copy.baseOffset())));
        return log.leases().discard(old);
    }

    /** Returns the segments that cover any offset from {@code from} up to {@code to}. Retention may have taken some. */
    private List<SegmentState> between(long from, long to) {
        return log.segments().from(Math.max(from, log.segments().startOffset())).stream()
                .takeWhile(segment -> segment.summary().baseOffset() < to)
                .filter(segment -> segment.summary().nextOffset() > from)
                .map(Segment::state)
                .toList();
    }

    /** Runs a job as a chore, unless compaction has been called off by the time that its turn comes. */
    private <T> CompletableFuture<T> step(Supplier<CompletableFuture<T>> job) {
        return log.chore(() -> {
            if (calledOff.getAsBoolean()) {
                throw new StorageException("compaction was called off");
            }
            return job.get();
        });
    }
}
