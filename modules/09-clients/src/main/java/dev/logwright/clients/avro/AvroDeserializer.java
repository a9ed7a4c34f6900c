package dev.logwright.clients.avro;

import dev.logwright.clients.Deserializer;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** Finds the schema that wrote a message, and reads the message into the reader's schema if there is one. */
final class AvroDeserializer implements Deserializer<GenericRecord> {
    private final SchemaRegistry registry;
    private final @Nullable Schema reader;
    private final Map<Long, Schema> readableWriters = new LinkedHashMap<>();

    AvroDeserializer(SchemaRegistry registry, @Nullable Schema reader) {
        this.registry = registry;
        this.reader = reader;
    }

    @Override
    public GenericRecord deserialize(String topic, byte[] data) {
        try {
            AvroMessage message = AvroMessage.parse(data);
            Schema writer = writer(message.fingerprint());
            BodyCheck.check(writer, message.body());
            return SchemaEvolution.read(reader == null ? writer : reader, writer, message.body());
        } catch (SchemaException | AvroRuntimeException | IOException e) {
            throw new SchemaException("Could not read a message of '" + topic + "': " + e.getMessage() + ".", e);
        }
    }

    private synchronized Schema writer(long fingerprint) {
        return readableWriters.computeIfAbsent(fingerprint, first -> {
            Schema writer = registry.find(fingerprint);
            Optional<String> mismatch = reader == null ? Optional.empty() : Mismatch.find(reader, writer);
            if (mismatch.isPresent()) {
                throw new SchemaException("the reader's schema does not fit the writer's, because " + mismatch.get());
            }
            return writer;
        });
    }
}
