package dev.logwright.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.logwright.storage.record.RecordHeader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A note that travels with a record, such as a trace id. It never changes: the bytes are copied in and out. */
public final class Header {
    private final String key;
    private final byte @Nullable [] value;

    public Header(String key, byte @Nullable [] value) {
        this.key = requireNonNull(key, "key");
        this.value = value == null ? null : value.clone();
    }

    public String key() {
        return key;
    }

    public byte @Nullable [] value() {
        return value == null ? null : value.clone();
    }

    RecordHeader stored() {
        return RecordHeader.of(key, value);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Header header && key.equals(header.key) && Arrays.equals(value, header.value);
    }

    @Override
    public int hashCode() {
        return 31 * key.hashCode() + Arrays.hashCode(value);
    }

    /** Shows the value as UTF-8. */
    @Override
    public String toString() {
        return key + ":" + (value == null ? null : new String(value, UTF_8));
    }
}
