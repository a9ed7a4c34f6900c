package dev.logwright.clients.internal.consumer;

/** Where a consumer is to read from next. */
sealed interface Move {
    /** To a known position, which may be the one that it has. */
    record To(Position position) implements Move {}

    /** To wherever the leader says that its log begins. */
    record ToBeginning() implements Move {}

    /** To wherever the leader says that its log ends. */
    record ToEnd() implements Move {}

    /** Nowhere: the poll fails, and the application decides. */
    record Stop() implements Move {}
}
