package dev.logwright.simulator.world;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logwright.storage.record.LogRecord;
import org.jspecify.annotations.Nullable;

/** A record's key and value, with a character for each byte. */
public record Content(@Nullable String key, @Nullable String value) {
    private static final int LONGEST_SHOWN = 24;

    public static Content of(LogRecord record) {
        return new Content(text(record.keyBytes()), text(record.valueBytes()));
    }

    public byte @Nullable [] keyBytes() {
        return key == null ? null : key.getBytes(ISO_8859_1);
    }

    public byte @Nullable [] valueBytes() {
        return value == null ? null : value.getBytes(ISO_8859_1);
    }

    public boolean isTombstone() {
        return value == null;
    }

    @Override
    public String toString() {
        if (value == null) {
            return "a tombstone for " + quote(key);
        }
        return key == null ? quote(value) : quote(key) + "=" + quote(value);
    }

    private static String quote(@Nullable String text) {
        String shown = String.valueOf(text).strip().replaceAll("[^ -~]", "?");
        return "'" + (shown.length() > LONGEST_SHOWN ? shown.substring(0, LONGEST_SHOWN) + "..." : shown) + "'";
    }

    private static @Nullable String text(byte @Nullable [] bytes) {
        return bytes == null ? null : new String(bytes, ISO_8859_1);
    }
}
