package dev.logwright.runtime;

/** A task waiting for its time on an {@link EventLoop}. */
public interface Timer {
    /** Keeps the task from running. Does nothing if it has run already. Call it on the loop. */
    void cancel();
}
