package dev.logwright.clients.avro;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;

/** Lets a topic's schema change, while programs and records of every age go on understanding each other. */
final class SchemaEvolution {
    private SchemaEvolution() {}

    /**
     * Returns why {@code candidate} may not be used beside the schemas already in use, or nothing if it may. Every one
     * of them must be able to read what it writes, and it must be able to read what every one of them wrote.
     */
    static Optional<String> objection(List<Schema> inUse, Schema candidate) {
        throw new UnsupportedOperationException("not written yet: SchemaEvolution.objection");
    }

    /** Decodes the bytes that {@code writer} wrote into a record that has the fields of {@code reader}. */
    static GenericRecord read(Schema reader, Schema writer, byte[] body) throws IOException {
        throw new UnsupportedOperationException("not written yet: SchemaEvolution.read");
    }
}
