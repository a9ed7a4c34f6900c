package dev.logwright.cli.tools.consume;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.cli.CommandFailure;
import dev.logwright.cli.tools.Switches;
import java.nio.ByteBuffer;

/** What stands in for the deserializers that come with Kafka. Text needs none, and numbers are printed in decimal. */
enum Decoding {
    AS_IT_IS(0),
    SHORT(Short.BYTES),
    INTEGER(Integer.BYTES),
    LONG(Long.BYTES),
    FLOAT(Float.BYTES),
    DOUBLE(Double.BYTES);

    private final int size;

    Decoding(int size) {
        this.size = size;
    }

    /** The property names a class of Kafka's, with or without its package. */
    static Decoding named(Switches switches, String property) {
        String name = switches.text(property).orElse("StringDeserializer").strip();
        return switch (name.replace("org.apache.kafka.common.serialization.", "")) {
            case "StringDeserializer", "ByteArrayDeserializer" -> AS_IT_IS;
            case "ShortDeserializer" -> SHORT;
            case "IntegerDeserializer" -> INTEGER;
            case "LongDeserializer" -> LONG;
            case "FloatDeserializer" -> FLOAT;
            case "DoubleDeserializer" -> DOUBLE;
            default ->
                throw switches.refuse(
                        property + " cannot be '" + name
                                + "': it must be Kafka's deserializer for String, ByteArray, Short, Integer, Long, Float or Double.");
        };
    }

    byte[] apply(byte[] bytes) {
        if (this != AS_IT_IS && bytes.length != size) {
            throw new CommandFailure("its deserializer needs " + size + " bytes and was given " + bytes.length);
        }
        return switch (this) {
            case AS_IT_IS -> bytes;
            case SHORT -> decimal(ByteBuffer.wrap(bytes).getShort());
            case INTEGER -> decimal(ByteBuffer.wrap(bytes).getInt());
            case LONG -> decimal(ByteBuffer.wrap(bytes).getLong());
            case FLOAT -> decimal(ByteBuffer.wrap(bytes).getFloat());
            case DOUBLE -> decimal(ByteBuffer.wrap(bytes).getDouble());
        };
    }

    private static byte[] decimal(Number number) {
        return number.toString().getBytes(UTF_8);
    }
}
