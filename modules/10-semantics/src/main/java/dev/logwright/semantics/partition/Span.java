package dev.logwright.semantics.partition;

/** A transaction that has ended in one partition: the offsets of its first record there, and of its marker. */
record Span(long producerId, long firstOffset, long markerOffset) {
    /** Whether it was still open when the log ended at {@code offset}. */
    boolean isOpenAt(long offset) {
        return firstOffset < offset && offset <= markerOffset;
    }
}
