package dev.logwright.clients;

import static java.util.Objects.requireNonNull;

import dev.logwright.storage.record.RecordHeader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record's headers, in order. Keys may repeat. It is not thread-safe. */
public final class Headers implements Iterable<Header> {
    private final List<Header> headers = new ArrayList<>();

    Headers() {}

    public Headers add(String key, byte @Nullable [] value) {
        return add(new Header(key, value));
    }

    public Headers add(Header header) {
        headers.add(requireNonNull(header, "header"));
        return this;
    }

    /** Returns the last header with this key, or null if there is none. */
    public @Nullable Header lastHeader(String key) {
        return headers.stream()
                .filter(header -> header.key().equals(key))
                .reduce((earlier, later) -> later)
                .orElse(null);
    }

    public List<Header> toList() {
        return List.copyOf(headers);
    }

    List<RecordHeader> stored() {
        return headers.isEmpty()
                ? List.of()
                : headers.stream().map(Header::stored).toList();
    }

    @Override
    public Iterator<Header> iterator() {
        return toList().iterator();
    }

    @Override
    public String toString() {
        return headers.toString();
    }
}
