package dev.logwright.storage.record;

/** Whose clock a batch's timestamps come from. */
public enum TimestampType {
    /** The producer's: each record has its own. */
    CREATE_TIME("CreateTime"),
    /** The broker's: every record takes the batch's max timestamp, whatever its own bytes say. */
    LOG_APPEND_TIME("LogAppendTime");

    private final String label;

    TimestampType(String label) {
        this.label = label;
    }

    /** Returns the name used by the setting {@code message.timestamp.type}. */
    public String label() {
        return label;
    }
}
