package dev.logwright.clients.avro;

import org.jspecify.annotations.Nullable;

/** A schema was refused, or a record or a message does not fit its schema. The message says why, in one sentence. */
public final class SchemaException extends RuntimeException {
    SchemaException(String message) {
        this(message, null);
    }

    SchemaException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
