package dev.logwright.semantics.coordinator;

import java.util.stream.Stream;

/** Where a producer's latest transaction stands. They are stored under Kafka's numbers. */
enum Status {
    /** There has been none in this epoch. */
    EMPTY(0),
    ONGOING(1),
    /** Decided, and the markers are being written. */
    PREPARE_COMMIT(2),
    PREPARE_ABORT(3),
    COMPLETE_COMMIT(4),
    COMPLETE_ABORT(5);

    private final byte code;

    Status(int code) {
        this.code = (byte) code;
    }

    static Status of(byte code) {
        return Stream.of(values())
                .filter(status -> status.code == code)
                .findFirst()
                .orElseThrow();
    }

    byte code() {
        return code;
    }

    boolean isPreparing() {
        return this == PREPARE_COMMIT || this == PREPARE_ABORT;
    }

    /** Whether the coordinator still has something to do about it. */
    boolean isUnfinished() {
        return this == ONGOING || isPreparing();
    }
}
