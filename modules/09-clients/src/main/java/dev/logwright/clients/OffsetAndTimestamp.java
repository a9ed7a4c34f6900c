package dev.logwright.clients;

/** The record that a search by time has found. */
public final class OffsetAndTimestamp {
    private final long offset;
    private final long timestamp;

    OffsetAndTimestamp(long offset, long timestamp) {
        this.offset = offset;
        this.timestamp = timestamp;
    }

    public long offset() {
        return offset;
    }

    /** Returns the record's own timestamp, which is the time asked for or later. */
    public long timestamp() {
        return timestamp;
    }

    @Override
    public String toString() {
        return "offset " + offset + " at " + timestamp;
    }
}
