package dev.logwright.clients.avro;

import static java.util.Collections.singletonMap;
import static java.util.Objects.requireNonNull;

import dev.logwright.clients.Deserializer;
import dev.logwright.clients.Serializer;
import dev.logwright.clients.internal.table.CompactedTopic;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;

/**
 * Keeps Avro schemas in the topic {@code _logwright_schemas}, and makes the serializers and deserializers that use them.
 * It is thread-safe. Close it after the clients that use it.
 *
 * <p>Only the first record with each schema waits for the cluster, and a failure to reach it is a {@code
 * ClientException}. Whatever is wrong with a schema, a record or a message is a {@link SchemaException}.
 */
public final class SchemaRegistry implements AutoCloseable {
    static final String TOPIC = "_logwright_schemas";

    private final SchemaLog log = new SchemaLog();
    private final CompactedTopic topic;

    /**
     * Makes a registry, which connects when it is first asked for something. It takes the settings of an {@code Admin}.
     *
     * @throws IllegalArgumentException if a setting is unknown or has a bad value, or {@code bootstrap.servers} is missing
     */
    public SchemaRegistry(Map<String, ?> settings) {
        topic = new CompactedTopic(settings, TOPIC, log::apply);
    }

    /** Writes values, and registers each schema that it meets under the subject {@code <topic>-value}. */
    public Serializer<GenericRecord> valueSerializer() {
        return new AvroSerializer(this, "-value");
    }

    /** Writes keys, under the subject {@code <topic>-key}. A change of schema changes a key's bytes, and so its partition. */
    public Serializer<GenericRecord> keySerializer() {
        return new AvroSerializer(this, "-key");
    }

    /** Reads keys or values into records of this schema, whichever schema wrote them. It registers nothing. */
    public Deserializer<GenericRecord> deserializer(Schema reader) {
        return new AvroDeserializer(this, requireRecord(reader));
    }

    /** Reads keys or values into records that have the fields with which they were written. */
    public Deserializer<GenericRecord> deserializer() {
        return new AvroDeserializer(this, null);
    }

    /**
     * Registers a schema, unless it is registered already. Serializers do this themselves; call it to find out when a
     * program starts, and not at its first send.
     *
     * @return the fingerprint that messages written with the schema carry
     * @throws SchemaException if it and another schema of the subject cannot both read what the other writes
     */
    public synchronized long register(String subject, Schema schema) {
        var proposal = new SchemaEntry(false, requireNonNull(subject, "subject"), requireRecord(schema));
        SchemaEntry acceptance = proposal.accepted();
        topic.catchUp();
        if (!log.contains(acceptance)) {
            refuseIfObjectionable(proposal);
            topic.write(singletonMap(proposal.key(), proposal.value()));
            topic.catchUp();
            refuseIfObjectionable(proposal);
            topic.write(singletonMap(acceptance.key(), acceptance.value()));
        }
        return proposal.fingerprint();
    }

    @Override
    public void close() {
        topic.close();
    }

    synchronized Schema find(long fingerprint) {
        if (log.find(fingerprint).isEmpty()) {
            topic.catchUp();
        }
        return log.find(fingerprint)
                .orElseThrow(
                        () -> new SchemaException("its schema, with the fingerprint " + SchemaEntry.hex(fingerprint)
                                + ", is not in this cluster's topic " + TOPIC
                                + log.damage().map(damage -> ", and " + damage).orElse("")));
    }

    private void refuseIfObjectionable(SchemaEntry proposal) {
        Optional<String> objection = log.objection(proposal);
        if (objection.isPresent()) {
            throw new SchemaException("Could not register the schema "
                    + proposal.schema().getFullName() + " for '" + proposal.subject() + "': " + objection.get() + ".");
        }
    }

    private static Schema requireRecord(Schema schema) {
        if (schema.getType() != Schema.Type.RECORD) {
            throw new IllegalArgumentException("the schema must be a record's, and this is " + schema.getName());
        }
        return schema;
    }
}
