package dev.logwright.clients.avro;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What the schema topic says, as far as it has been read. Every client that reads it comes to the same verdicts.
 *
 * <p>A client proposes a schema, and reads the log up to its proposal. Of two that conflict, the earlier wins. The winner
 * then writes that its schema is accepted, and only then uses it. Without that second record compaction could change the
 * verdict: it keeps the last copy of a proposal that was sent twice, and that copy may lie behind the loser's.
 */
final class SchemaLog {
    private final Map<String, SchemaEntry> entries = new LinkedHashMap<>();
    private final Map<Long, Schema> byFingerprint = new LinkedHashMap<>();
    private final Map<String, String> unreadable = new LinkedHashMap<>();

    void apply(String key, @Nullable String value) {
        unreadable.remove(key);
        if (value == null) {
            entries.remove(key);
            return;
        }
        try {
            SchemaEntry entry = SchemaEntry.parse(key, value);
            entries.putIfAbsent(key, entry);
            byFingerprint.putIfAbsent(entry.fingerprint(), entry.schema());
        } catch (SchemaException e) {
            unreadable.put(
                    key, "the record of " + SchemaRegistry.TOPIC + " with the key '" + key + "' " + e.getMessage());
        }
    }

    Optional<Schema> find(long fingerprint) {
        return Optional.ofNullable(byFingerprint.get(fingerprint));
    }

    boolean contains(SchemaEntry entry) {
        return entries.containsKey(entry.key());
    }

    /** Describes a record that could not be understood, if there is one. */
    Optional<String> damage() {
        return unreadable.values().stream().findFirst();
    }

    /** Returns why a schema may not be used for its subject. A record that is not understood might be a reason. */
    Optional<String> objection(SchemaEntry candidate) {
        return damage().or(() -> SchemaEvolution.objection(inUse(candidate.subject()), candidate.schema()));
    }

    /** A proposal that has won counts already, because its client may be about to use it. */
    private List<Schema> inUse(String subject) {
        var inUse = new ArrayList<>(schemas(subject, true));
        for (Schema proposed : schemas(subject, false)) {
            if (SchemaEvolution.objection(inUse, proposed).isEmpty()) {
                inUse.add(proposed);
            }
        }
        return inUse;
    }

    private List<Schema> schemas(String subject, boolean accepted) {
        return entries.values().stream()
                .filter(entry -> entry.subject().equals(subject) && entry.isAccepted() == accepted)
                .map(SchemaEntry::schema)
                .toList();
    }
}
