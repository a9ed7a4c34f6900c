package dev.logwright.semantics.coordinator;

/** One producer in one epoch. */
record Identity(long producerId, short epoch) {
    /** What a producer says when it has just been started. */
    static final Identity NONE = new Identity(-1, (short) -1);

    Identity inNextEpoch() {
        return new Identity(producerId, (short) (epoch + 1));
    }
}
