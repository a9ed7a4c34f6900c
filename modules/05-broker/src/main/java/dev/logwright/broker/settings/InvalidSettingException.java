package dev.logwright.broker.settings;

/** A setting cannot be honoured. The message is written for the person who set it. */
public final class InvalidSettingException extends RuntimeException {
    public InvalidSettingException(String message) {
        super(message);
    }
}
