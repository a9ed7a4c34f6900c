package dev.logwright.clients.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;

/**
 * One record of the schema topic. Both parts are UTF-8 text.
 *
 * <pre>
 * key     1/STAGE/FINGERPRINT/DIGEST/SUBJECT   the format's version; proposed or accepted; two 64-bit numbers in hex
 * value   the schema, as JSON
 * </pre>
 *
 * The fingerprint covers only what decides the bytes of a message. Defaults and aliases decide what a schema can read,
 * so the digest, which is the same checksum over the whole JSON, keeps such variants apart.
 */
record SchemaEntry(boolean isAccepted, String subject, Schema schema) {
    private static final String VERSION = "1";
    private static final String PROPOSED = "proposed";
    private static final String ACCEPTED = "accepted";

    /** Throws a {@link SchemaException} for what is not an entry in this version of the format. */
    static SchemaEntry parse(String key, String value) {
        String[] parts = key.split("/", 5);
        if (parts[0].matches("[1-9]\\d*") && !parts[0].equals(VERSION)) {
            throw new SchemaException("is in format " + parts[0] + ", which needs a newer Logwright");
        }
        if (!key.matches("(?s)" + VERSION + "/(" + PROPOSED + "|" + ACCEPTED + ")(/\\p{XDigit}{16}){2}/.*")) {
            throw new SchemaException("was not written by a schema registry");
        }
        try {
            return new SchemaEntry(parts[1].equals(ACCEPTED), parts[4], new Schema.Parser().parse(value));
        } catch (RuntimeException e) {
            throw new SchemaException("does not hold an Avro schema", e);
        }
    }

    SchemaEntry accepted() {
        return new SchemaEntry(true, subject, schema);
    }

    long fingerprint() {
        return SchemaNormalization.parsingFingerprint64(schema);
    }

    String key() {
        long digest = SchemaNormalization.fingerprint64(value().getBytes(UTF_8));
        return String.join("/", VERSION, isAccepted ? ACCEPTED : PROPOSED, hex(fingerprint()), hex(digest), subject);
    }

    String value() {
        return schema.toString();
    }

    static String hex(long number) {
        return HexFormat.of().toHexDigits(number);
    }
}
