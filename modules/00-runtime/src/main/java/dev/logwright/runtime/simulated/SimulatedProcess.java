package dev.logwright.runtime.simulated;

import dev.logwright.runtime.EventLoop;
import dev.logwright.runtime.Timer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/**
 * One of many processes that share a {@link SimulatedLoop}: an event loop of its own, which can be paused and killed.
 * It has one life. To restart a node, make another process on the same host.
 *
 * <p>An exception that escapes one of its tasks kills it, and comes out of {@link SimulatedLoop#step} as a {@link
 * ProcessFailure}.
 */
public final class SimulatedProcess implements EventLoop {
    private final SimulatedLoop world;
    private final String host;
    private final Deque<Task> overdue = new ArrayDeque<>();
    private final List<Runnable> onEnd = new ArrayList<>();
    private int longestWorkMillis = SimulatedLoop.LONGEST_WORK_MILLIS;
    private long tasksRun;
    private boolean alive = true;
    private boolean paused;
    private boolean lostPower;

    /** @param host the name of its machine, by which the network knows it */
    public SimulatedProcess(SimulatedLoop world, String host) {
        this.world = world;
        this.host = host;
    }

    public String host() {
        return host;
    }

    @Override
    public void execute(Runnable task) {
        schedule(0, task);
    }

    @Override
    public Timer schedule(long delayMillis, Runnable work) {
        var task = new Task(work);
        Timer timer = world.schedule(delayMillis, () -> fallDue(task));
        return () -> {
            task.cancelled = true;
            timer.cancel();
        };
    }

    @Override
    public <T> CompletableFuture<T> offload(Callable<T> work) {
        return world.offload(work, this, longestWorkMillis);
    }

    /** Sets how long offloaded work may wait to begin, and then to be heard of. A slow disk looks like this. */
    public void setLongestWork(int millis) {
        longestWorkMillis = millis;
    }

    /** Stops running tasks while the clock goes on, as a long garbage collection does. */
    public void pause() {
        paused = true;
    }

    /** Runs everything that fell due meanwhile, in order, and carries on. */
    public void resume() {
        if (paused) {
            paused = false;
            world.execute(this::catchUp);
        }
    }

    /** Runs no task ever again. The operating system lives on, and closes the process's connections. */
    public void kill() {
        if (alive) {
            alive = false;
            overdue.clear();
            onEnd.forEach(Runnable::run);
        }
    }

    /** As {@link #kill}, but the whole machine falls silent until another process on it joins the network. */
    public void cutPower() {
        if (alive) {
            lostPower = true;
            kill();
        }
    }

    public boolean isAlive() {
        return alive;
    }

    public boolean isPaused() {
        return alive && paused;
    }

    /** Counts its tasks, so that an observer can tell when there may be something new to see. */
    public long tasksRun() {
        return tasksRun;
    }

    /** Tells the outside world when the process ends, however it does. */
    public void onEnd(Runnable action) {
        onEnd.add(action);
    }

    boolean hasLostPower() {
        return lostPower;
    }

    private void fallDue(Task task) {
        if (!alive) {
            return;
        }
        if (paused || !overdue.isEmpty()) {
            overdue.add(task);
        } else {
            run(task);
        }
    }

    /** Runs one overdue task in each step of the world, so that a pause or a kill can come between two of them. */
    private void catchUp() {
        if (!paused && !overdue.isEmpty()) {
            world.execute(this::catchUp);
            run(overdue.remove());
        }
    }

    private void run(Task task) {
        try {
            if (!task.cancelled) {
                tasksRun++;
                task.work.run();
            }
        } catch (RuntimeException | AssertionError | StackOverflowError e) {
            kill();
            throw new ProcessFailure(host, e);
        }
    }

    private static final class Task {
        final Runnable work;
        boolean cancelled;

        Task(Runnable work) {
            this.work = work;
        }
    }
}
