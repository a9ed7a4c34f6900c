package dev.logwright.clients.avro;

import dev.logwright.clients.Serializer;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;

/** Registers a record's schema when it first meets it, so that no message ever names a schema that cannot be found. */
final class AvroSerializer implements Serializer<GenericRecord> {
    private record Use(String topic, Schema schema) {}

    private final SchemaRegistry registry;
    private final String subjectSuffix;
    private final Map<Use, Long> fingerprints = new LinkedHashMap<>();

    AvroSerializer(SchemaRegistry registry, String subjectSuffix) {
        this.registry = registry;
        this.subjectSuffix = subjectSuffix;
    }

    @Override
    public byte[] serialize(String topic, GenericRecord record) {
        long fingerprint = fingerprint(new Use(topic, record.getSchema()));
        try {
            AvroMessage message = AvroMessage.of(record, fingerprint);
            // Better that the sender hears of a limit than that every reader does.
            BodyCheck.check(record.getSchema(), message.body());
            return message.toBytes();
        } catch (SchemaException e) {
            throw new SchemaException("Could not write a message for '" + topic + "': " + e.getMessage() + ".", e);
        }
    }

    private synchronized long fingerprint(Use use) {
        return fingerprints.computeIfAbsent(use, first -> registry.register(use.topic() + subjectSuffix, use.schema()));
    }
}
