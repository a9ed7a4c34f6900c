package dev.logwright.clients.mirror;

/** Decides where a mirror may resume one partition after a crash. All offsets are the source's. */
final class MirrorProgress {
    // Add your own private fields and helper methods here.

    /** Starts at {@code start}: everything before it has been dealt with. */
    MirrorProgress(long start) {
        // Set up your own fields here.
    }

    /** A record has been handed to the producer. Offsets rise, though not always by one. */
    void sent(long offset) {
        throw new UnsupportedOperationException("not written yet: MirrorProgress.sent");
    }

    /** The target has a record that was sent. Acknowledgements come in any order, and some never come. */
    void acknowledged(long offset) {
        throw new UnsupportedOperationException("not written yet: MirrorProgress.acknowledged");
    }

    /** The consumer is at {@code position}: every record before it has been sent. It may be a place passed already. */
    void reached(long position) {
        throw new UnsupportedOperationException("not written yet: MirrorProgress.reached");
    }

    /** Returns the highest offset from which reading again would lose nothing. */
    long resumeAt() {
        throw new UnsupportedOperationException("not written yet: MirrorProgress.resumeAt");
    }
}
