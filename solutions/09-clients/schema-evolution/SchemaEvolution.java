package dev.logwright.clients.avro;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;

/** Lets a topic's schema change, while programs and records of every age go on understanding each other. */
final class SchemaEvolution {
    private SchemaEvolution() {}

    /**
     * Returns why {@code candidate} may not be used beside the schemas already in use, or nothing if it may. Every one
     * of them must be able to read what it writes, and it must be able to read what every one of them wrote.
     */
    static Optional<String> objection(List<Schema> inUse, Schema candidate) {
        for (Schema earlier : inUse) {
            Optional<String> backward = Mismatch.find(candidate, earlier);
            if (backward.isPresent()) {
                return Optional.of("it cannot read what an earlier schema wrote, because " + backward.get());
            }
            Optional<String> forward = Mismatch.find(earlier, candidate);
            if (forward.isPresent()) {
                return Optional.of("an earlier schema cannot read what it writes, because " + forward.get());
            }
        }
        return Optional.empty();
    }

    /** Decodes the bytes that {@code writer} wrote into a record that has the fields of {@code reader}. */
    static GenericRecord read(Schema reader, Schema writer, byte[] body) throws IOException {
        var resolving = new GenericDatumReader<GenericRecord>(writer, reader);
        return resolving.read(null, DecoderFactory.get().binaryDecoder(body, null));
    }
}
