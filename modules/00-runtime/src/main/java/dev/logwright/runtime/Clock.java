package dev.logwright.runtime;

/** The two kinds of time. */
public interface Clock {
    /** Milliseconds since 1970, for timestamps. It can jump in either direction when the machine's clock is set. */
    long wallMillis();

    /** Milliseconds since an arbitrary moment, for deadlines. It never goes back. */
    long monotonicMillis();
}
