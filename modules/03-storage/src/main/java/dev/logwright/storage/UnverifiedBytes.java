package dev.logwright.storage;

import java.io.IOException;

/**
 * Which of a segment's bytes must be checked before they are sent. Recovery does not read what is known to be good, and
 * zero-copy never looks at what it sends, so without this a bit that flipped while the broker was down would reach
 * consumers. Bytes appended since the segment was opened are trusted, and so is the stretch that was checked last.
 */
final class UnverifiedBytes {
    private final int sizeWhenOpened;
    private int checkedFrom;
    private int checkedTo;

    UnverifiedBytes(int sizeWhenOpened) {
        this.sizeWhenOpened = sizeWhenOpened;
    }

    /** Checks whatever needs it between two batch boundaries. */
    void verify(Segment segment, int from, int to) throws IOException {
        boolean continues = from >= checkedFrom && from <= checkedTo;
        int start = continues ? checkedTo : from;
        int end = Math.min(to, sizeWhenOpened);
        if (start >= end) {
            return;
        }
        BatchFile batches = segment.batches();
        batches.walk(segment.summary(), start, (position, header) -> {
            if (position < end) {
                batches.verify(position, header);
            }
            return position < end;
        });
        checkedFrom = continues ? checkedFrom : from;
        checkedTo = end;
    }
}
