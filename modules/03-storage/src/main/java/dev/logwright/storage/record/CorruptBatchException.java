package dev.logwright.storage.record;

/** Some bytes are not a batch that we can read. The message says why, and the kind says what the sender can do. */
public final class CorruptBatchException extends RuntimeException {
    /** What went wrong, as finely as Kafka's error codes tell it. */
    public enum Kind {
        /** The size or checksum is wrong. Perhaps the bytes changed on the way, so sending again may help. */
        DAMAGED,
        /** The bytes break the format's rules, and would again. */
        INVALID,
        /** The records take more room than the reader allows, once decompressed. */
        TOO_LARGE
    }

    private final Kind kind;

    private CorruptBatchException(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public static CorruptBatchException damaged(String message) {
        return new CorruptBatchException(Kind.DAMAGED, message);
    }

    public static CorruptBatchException invalid(String message) {
        return new CorruptBatchException(Kind.INVALID, message);
    }

    static CorruptBatchException tooLarge(String what, int limit) {
        return new CorruptBatchException(Kind.TOO_LARGE, what + " more than the limit of " + limit + " bytes");
    }

    public Kind kind() {
        return kind;
    }
}
