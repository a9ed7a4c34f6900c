package dev.logwright.wire;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.apache.kafka.common.message.ApiMessageType;
import org.apache.kafka.common.message.RequestHeaderData;
import org.apache.kafka.common.message.ResponseHeaderData;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.protocol.MessageUtil;
import org.apache.kafka.common.protocol.types.BoundField;
import org.apache.kafka.common.protocol.types.RawTaggedField;
import org.apache.kafka.common.protocol.types.Schema;
import org.apache.kafka.common.protocol.types.Struct;
import org.apache.kafka.common.protocol.types.Type;
import org.apache.kafka.common.record.MemoryRecords;

/** Random messages made from Kafka's schemas and encoded by Kafka's codec. Our declarations play no part in them. */
final class KafkaSamples {
    private static final List<ErrorCode> ERRORS = List.of(ErrorCode.values());
    private static final int[] CODE_POINTS = {'a', 'Z', '-', 0, 0xe9, 0x65e5, 0x1f600};

    /** A message, its header's fields, and the frame that holds both. */
    record Sample(ApiMessage message, RequestHeader header, ByteBuffer frame) {}

    private final RandomGenerator random;
    private final boolean unknownTags;

    KafkaSamples(long seed, boolean unknownTags) {
        this.random = new SplittableRandom(seed);
        this.unknownTags = unknownTags;
    }

    Sample request(int key, int version) {
        var type = ApiMessageType.fromApiKey((short) key);
        var header = new RequestHeader(key, version, random.nextInt(), random.nextBoolean() ? text() : null);
        var theirs = new RequestHeaderData()
                .setRequestApiKey((short) key)
                .setRequestApiVersion((short) version)
                .setCorrelationId(header.correlationId())
                .setClientId(header.clientId());
        short headerVersion = type.requestHeaderVersion((short) version);
        if (unknownTags && headerVersion == 2) {
            theirs.unknownTaggedFields().add(tag(7));
        }
        ApiMessage message = fill(type.newRequest(), type.requestSchemas()[version], version);
        return sample(message, header, MessageUtil.toByteBuffer(theirs, headerVersion));
    }

    Sample response(int key, int version) {
        var type = ApiMessageType.fromApiKey((short) key);
        var header = new RequestHeader(key, version, random.nextInt(), null);
        var theirs = new ResponseHeaderData().setCorrelationId(header.correlationId());
        short headerVersion = type.responseHeaderVersion((short) version);
        if (unknownTags && headerVersion == 1) {
            theirs.unknownTaggedFields().add(tag(7));
        }
        ApiMessage message = fill(type.newResponse(), type.responseSchemas()[version], version);
        return sample(message, header, MessageUtil.toByteBuffer(theirs, headerVersion));
    }

    private static Sample sample(ApiMessage message, RequestHeader header, ByteBuffer head) {
        ByteBuffer body = MessageUtil.toByteBuffer(message, (short) header.apiVersion());
        var frame = ByteBuffer.allocate(head.remaining() + body.remaining());
        return new Sample(message, header, frame.put(head).put(body).flip());
    }

    private ApiMessage fill(ApiMessage message, Schema schema, int version) {
        Struct struct = struct(schema);
        var bytes = ByteBuffer.allocate(struct.sizeOf());
        struct.writeTo(bytes);
        message.read(new ByteBufferAccessor(bytes.flip()), (short) version);
        return message;
    }

    private Struct struct(Schema schema) {
        var struct = new Struct(schema);
        for (BoundField field : schema.fields()) {
            Object value = switch (field.def.name) {
                case "error_code", "partition_error_code" ->
                    ERRORS.get(random.nextInt(ERRORS.size())).code();
                case "_tagged_fields" -> new TreeMap<>(unknownTags ? Map.of(9, tag(9), 300, tag(300)) : Map.of());
                default -> value(field.def.type);
            };
            struct.set(field, value);
        }
        return struct;
    }

    private Object value(Type type) {
        if (type.isNullable() && random.nextInt(4) == 0) {
            return null;
        } else if (type instanceof Schema schema) {
            return struct(schema);
        } else if (type.isArray()) {
            Type element = type.arrayElementType().orElseThrow();
            // Past 126 elements, a compact length takes a second byte.
            int length = element == Type.INT32 && random.nextInt(20) == 0 ? 130 : random.nextInt(4);
            return Stream.generate(() -> value(element)).limit(length).toArray();
        }
        return switch (type.toString().replaceAll("COMPACT_|NULLABLE_", "")) {
            case "BOOLEAN" -> random.nextBoolean();
            case "INT8" -> (byte) random.nextInt();
            case "INT16" -> (short) random.nextInt();
            case "INT32" -> random.nextInt();
            case "INT64" -> random.nextLong();
            case "STRING" -> text();
            case "BYTES" -> ByteBuffer.wrap(bytes(random.nextInt(10) == 0 ? 2_000 : 20));
            case "RECORDS" -> MemoryRecords.readableRecords(ByteBuffer.wrap(bytes(2_000)));
            default -> throw new IllegalArgumentException("no samples of " + type);
        };
    }

    private String text() {
        int length = random.nextInt(random.nextInt(10) == 0 ? 300 : 8);
        int[] points = random.ints(length, 0, CODE_POINTS.length)
                .map(i -> CODE_POINTS[i])
                .toArray();
        return new String(points, 0, length);
    }

    private RawTaggedField tag(int number) {
        return new RawTaggedField(number, bytes(200));
    }

    private byte[] bytes(int bound) {
        var bytes = new byte[random.nextInt(bound)];
        random.nextBytes(bytes);
        return bytes;
    }
}
