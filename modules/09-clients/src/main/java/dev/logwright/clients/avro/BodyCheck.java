package dev.logwright.clients.avro;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;

/**
 * Walks over a body before Avro decodes it, and builds nothing. A decoder believes the lengths that it reads, so a few
 * damaged bytes could make it allocate far more than the message holds, or recurse until the stack ends.
 */
final class BodyCheck {
    private static final int MAX_DEPTH = 200;

    /** A null or an empty record takes no bytes, so the body's length alone does not bound the number of items. */
    private static final int ITEMS_WITHOUT_BYTES = 1 << 16;

    private final ByteArrayInputStream bytes;
    private final Decoder in;
    private long itemsAllowed;

    private BodyCheck(byte[] body) {
        bytes = new ByteArrayInputStream(body);
        in = DecoderFactory.get().directBinaryDecoder(bytes, null);
        itemsAllowed = (long) body.length + ITEMS_WITHOUT_BYTES;
    }

    /** Throws a {@link SchemaException} unless the body is exactly one value of the schema. */
    static void check(Schema schema, byte[] body) {
        var check = new BodyCheck(body);
        try {
            check.value(schema, 0);
        } catch (EOFException e) {
            throw check.fault("ends in the middle of a value");
        } catch (IOException e) {
            throw check.fault("has a malformed number");
        }
        if (check.bytes.available() > 0) {
            throw check.fault("goes on after the last field");
        }
    }

    private void value(Schema schema, int depth) throws IOException {
        if (depth > MAX_DEPTH) {
            throw fault("nests more than " + MAX_DEPTH + " deep");
        }
        switch (schema.getType()) {
            case NULL -> {}
            case BOOLEAN -> choice(bytes.read(), 2);
            case INT -> in.readInt();
            case LONG -> in.readLong();
            case FLOAT -> skip(Float.BYTES);
            case DOUBLE -> skip(Double.BYTES);
            case STRING, BYTES -> skip(in.readLong());
            case FIXED -> skip(schema.getFixedSize());
            case ENUM -> choice(in.readInt(), schema.getEnumSymbols().size());
            case UNION ->
                value(
                        schema.getTypes()
                                .get(choice(in.readInt(), schema.getTypes().size())),
                        depth + 1);
            case ARRAY, MAP -> blocks(schema, depth + 1);
            case RECORD -> {
                for (Schema.Field field : schema.getFields()) {
                    value(field.schema(), depth + 1);
                }
            }
        }
    }

    /** Items come in counted blocks, and an empty block ends them. A negative count is followed by the block's size. */
    private void blocks(Schema schema, int depth) throws IOException {
        for (long count = in.readLong(); count != 0; count = in.readLong()) {
            if (count > itemsAllowed || count < -itemsAllowed) {
                throw fault("counts more items than it can hold");
            }
            itemsAllowed -= Math.abs(count);
            long size = count < 0 ? in.readLong() : 0;
            int before = bytes.available();
            for (long i = 0; i < Math.abs(count); i++) {
                item(schema, depth);
            }
            if (count < 0 && size != before - bytes.available()) {
                throw fault("gives a wrong size for a block of items");
            }
        }
    }

    private void item(Schema collection, int depth) throws IOException {
        if (collection.getType() == Schema.Type.MAP) {
            skip(in.readLong());
            value(collection.getValueType(), depth);
        } else {
            value(collection.getElementType(), depth);
        }
    }

    private int choice(int chosen, int choices) {
        if (chosen < 0 || chosen >= choices) {
            throw fault("picks none of a value's " + choices + " alternatives");
        }
        return chosen;
    }

    private void skip(long length) throws IOException {
        if (length < 0 || length > bytes.available()) {
            throw fault("announces a value of " + length + " bytes");
        }
        in.skipFixed((int) length);
    }

    private SchemaException fault(String what) {
        return new SchemaException("its body " + what + ", with " + bytes.available() + " bytes left");
    }
}
