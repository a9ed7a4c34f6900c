package dev.logwright.runtime.simulated;

import dev.logwright.runtime.Clock;
import dev.logwright.runtime.EventLoop;
import dev.logwright.runtime.Timer;
import java.util.NavigableMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/**
 * An event loop and its clock, run by the test's own thread. Nothing happens except inside {@link #step} and the
 * methods built on it, and an exception that escapes a task is thrown from there.
 */
public final class SimulatedLoop implements EventLoop, Clock {
    /** 2024-01-01T00:00:00Z, when every simulation begins. */
    private static final long START_WALL_MILLIS = 1_704_067_200_000L;

    static final int LONGEST_WORK_MILLIS = 5;

    private static final long PATIENCE_MILLIS = 3_600_000;

    /** Tasks due at the same time run in the order of their numbers, so no tie is left to chance. */
    private record Slot(long time, long number) implements Comparable<Slot> {
        @Override
        public int compareTo(Slot other) {
            return time != other.time ? Long.compare(time, other.time) : Long.compare(number, other.number);
        }
    }

    private final NavigableMap<Slot, Runnable> tasks = new TreeMap<>();
    private final RandomGenerator random;
    private long now;
    private long nextNumber;

    public SimulatedLoop(long seed) {
        random = new SplittableRandom(seed);
    }

    @Override
    public long wallMillis() {
        return START_WALL_MILLIS + now;
    }

    @Override
    public long monotonicMillis() {
        return now;
    }

    @Override
    public void execute(Runnable task) {
        schedule(0, task);
    }

    @Override
    public Timer schedule(long delayMillis, Runnable task) {
        long delay = Math.min(Math.max(0, delayMillis), Long.MAX_VALUE - now);
        var slot = new Slot(now + delay, nextNumber++);
        tasks.put(slot, task);
        return () -> tasks.remove(slot);
    }

    /** The work runs after one random delay and is heard of after another, so other tasks can come between. */
    @Override
    public <T> CompletableFuture<T> offload(Callable<T> work) {
        return offload(work, this, LONGEST_WORK_MILLIS);
    }

    /** Both steps are tasks of {@code owner}, so they wait while that process is paused, and die with it. */
    <T> CompletableFuture<T> offload(Callable<T> work, EventLoop owner, int longestMillis) {
        Consumer<Runnable> soon = task -> owner.schedule(random.nextInt(longestMillis + 1), task);
        var result = new CompletableFuture<T>();
        soon.accept(() -> {
            try {
                T value = work.call();
                soon.accept(() -> result.complete(value));
            } catch (Exception e) {
                soon.accept(() -> result.completeExceptionally(e));
            }
        });
        return result;
    }

    /** Moves the clock to the next task and runs it. Returns false if there is none. */
    public boolean step() {
        var next = tasks.pollFirstEntry();
        if (next == null) {
            return false;
        }
        now = next.getKey().time();
        next.getValue().run();
        return true;
    }

    /** Lets {@code millis} pass, and runs everything that falls due. With 0, runs what is ready now. */
    public void advance(long millis) {
        long end = now + millis;
        while (hasTaskBy(end)) {
            step();
        }
        now = end;
    }

    /**
     * Runs tasks until the condition holds.
     *
     * @throws IllegalStateException if it does not within a simulated hour
     */
    public void runUntil(BooleanSupplier condition) {
        long deadline = now + PATIENCE_MILLIS;
        while (!condition.getAsBoolean()) {
            if (!hasTaskBy(deadline)) {
                throw new IllegalStateException("still waiting after an hour of simulated time");
            }
            step();
        }
    }

    /** Runs tasks until the future is complete, and then joins it. */
    public <T> T await(CompletableFuture<T> future) {
        runUntil(future::isDone);
        return future.join();
    }

    /** Forgets every task and all unfinished work, as the death of a process does. The clock runs on. */
    public void dropTasks() {
        tasks.clear();
    }

    private boolean hasTaskBy(long time) {
        return !tasks.isEmpty() && tasks.firstKey().time() <= time;
    }
}
