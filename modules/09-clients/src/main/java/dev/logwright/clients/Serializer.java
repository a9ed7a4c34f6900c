package dev.logwright.clients;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Turns keys or values into bytes. It runs on the thread that sends, and is never given null: null stays null. */
@FunctionalInterface
public interface Serializer<T> {
    byte[] serialize(String topic, T data);

    /** Sends bytes as they are. */
    static Serializer<byte[]> bytes() {
        return (topic, data) -> data;
    }

    /** Sends text as UTF-8. */
    static Serializer<String> string() {
        return (topic, data) -> data.getBytes(UTF_8);
    }
}
