package dev.logwright.clients;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Turns bytes into keys or values. It runs on the thread that polls, and is never given null: null stays null. */
@FunctionalInterface
public interface Deserializer<T> {
    T deserialize(String topic, byte[] data);

    /** Returns the bytes as they are. */
    static Deserializer<byte[]> bytes() {
        return (topic, data) -> data;
    }

    /** Reads UTF-8, with U+FFFD in place of bytes that are not. */
    static Deserializer<String> string() {
        return (topic, data) -> new String(data, UTF_8);
    }
}
