package dev.logwright.clients.avro;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.EncoderFactory;

/**
 * Avro's single-object encoding.
 *
 * <pre>
 * C3            1 byte    marks the encoding
 * 01            1 byte    its version
 * fingerprint   8 bytes   CRC-64-AVRO of the writer's schema in parsing canonical form, little-endian
 * body          the rest  the fields' values in order, with no names and no types
 * </pre>
 */
final class AvroMessage {
    private static final byte MARKER = (byte) 0xC3;
    private static final byte VERSION = 1;
    private static final int HEADER_BYTES = 10;

    private final long fingerprint;
    private final byte[] body;

    private AvroMessage(long fingerprint, byte[] body) {
        this.fingerprint = fingerprint;
        this.body = body;
    }

    static AvroMessage of(GenericRecord record, long fingerprint) {
        var out = new ByteArrayOutputStream();
        try {
            new GenericDatumWriter<GenericRecord>(record.getSchema())
                    .write(record, EncoderFactory.get().directBinaryEncoder(out, null));
        } catch (IOException | RuntimeException e) {
            throw new SchemaException("the record does not fit its own schema (" + e.getMessage() + ")", e);
        }
        return new AvroMessage(fingerprint, out.toByteArray());
    }

    static AvroMessage parse(byte[] bytes) {
        if (bytes.length < HEADER_BYTES || bytes[0] != MARKER) {
            throw notAvro(bytes, "");
        }
        if (bytes[1] != VERSION) {
            throw notAvro(bytes, ", or is in a newer version of it");
        }
        long fingerprint = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).getLong(2);
        return new AvroMessage(fingerprint, Arrays.copyOfRange(bytes, HEADER_BYTES, bytes.length));
    }

    long fingerprint() {
        return fingerprint;
    }

    byte[] body() {
        return body;
    }

    byte[] toBytes() {
        return ByteBuffer.allocate(HEADER_BYTES + body.length)
                .order(LITTLE_ENDIAN)
                .put(MARKER)
                .put(VERSION)
                .putLong(fingerprint)
                .put(body)
                .array();
    }

    private static SchemaException notAvro(byte[] bytes, String alternative) {
        String start = HexFormat.ofDelimiter(" ").formatHex(bytes, 0, Math.min(bytes.length, 2));
        return new SchemaException("it is not in Avro's single-object encoding" + alternative + " (it has "
                + bytes.length + " bytes and starts with [" + start + "], where c3 01 and a fingerprint belong)");
    }
}
