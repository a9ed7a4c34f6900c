package dev.logwright.clients.internal.producer;

/** Who wrote a batch, and how many of that writer's records the partition has had before it. */
record Stamp(long producerId, short epoch, int sequence) {
    /** The stamp of a producer that is not idempotent. */
    static final Stamp NONE = new Stamp(-1, (short) -1, -1);

    /** The stamp of the batch that follows one of so many records. Numbers start again after the largest. */
    Stamp after(int records) {
        return new Stamp(producerId, epoch, (sequence + records) & Integer.MAX_VALUE);
    }
}
