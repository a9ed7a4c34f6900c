package dev.logwright.clients;

/** Whose clock a record's timestamp is from, as its topic's {@code message.timestamp.type} says. */
public enum TimestampType {
    /** The producer's. */
    CREATE_TIME,
    /** The broker's. */
    LOG_APPEND_TIME;

    /** Returns the setting's value: {@code CreateTime} or {@code LogAppendTime}. */
    @Override
    public String toString() {
        return this == CREATE_TIME ? "CreateTime" : "LogAppendTime";
    }
}
