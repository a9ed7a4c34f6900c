package dev.logwright.clients.mirror;

import java.util.TreeSet;

/** Decides where a mirror may resume one partition after a crash. All offsets are the source's. */
final class MirrorProgress {
    private final TreeSet<Long> unacknowledged = new TreeSet<>();
    private long readUpTo;

    /** Starts at {@code start}: everything before it has been dealt with. */
    MirrorProgress(long start) {
        readUpTo = start;
    }

    /** A record has been handed to the producer. Offsets rise, though not always by one. */
    void sent(long offset) {
        unacknowledged.add(offset);
        readUpTo = offset + 1;
    }

    /** The target has a record that was sent. Acknowledgements come in any order, and some never come. */
    void acknowledged(long offset) {
        unacknowledged.remove(offset);
    }

    /** The consumer is at {@code position}: every record before it has been sent. It may be a place passed already. */
    void reached(long position) {
        readUpTo = Math.max(readUpTo, position);
    }

    /** Returns the highest offset from which reading again would lose nothing. */
    long resumeAt() {
        return unacknowledged.isEmpty() ? readUpTo : unacknowledged.first();
    }
}
