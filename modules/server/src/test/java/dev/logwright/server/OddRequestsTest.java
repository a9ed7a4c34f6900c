package dev.logwright.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.runtime.Chunk;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.AlterConfigs;
import dev.logwright.wire.message.CreatePartitions;
import dev.logwright.wire.message.CreateTopics;
import dev.logwright.wire.message.DeleteRecords;
import dev.logwright.wire.message.DeleteTopics;
import dev.logwright.wire.message.DescribeConfigs;
import dev.logwright.wire.message.Fetch;
import dev.logwright.wire.message.IncrementalAlterConfigs;
import dev.logwright.wire.message.ListOffsets;
import dev.logwright.wire.message.Metadata;
import dev.logwright.wire.message.Produce;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.jspecify.annotations.Nullable;

/**
 * The wire module's fuzzing shows that malformed requests are refused. These are well-formed and absurd, so they reach
 * the handlers, where any exception would stop the broker for everybody.
 */
class OddRequestsTest {
    private static final List<Api<?, ?>> APIS = List.of(
            Produce.API,
            Produce.API,
            Produce.API,
            Fetch.API,
            Fetch.API,
            ListOffsets.API,
            Metadata.API,
            CreateTopics.API,
            DeleteTopics.API,
            DeleteRecords.API,
            CreatePartitions.API,
            DescribeConfigs.API,
            AlterConfigs.API,
            IncrementalAlterConfigs.API);
    private static final List<Long> NUMBERS = List.of(
            0L,
            0L,
            0L,
            0L,
            1L,
            1L,
            2L,
            2L,
            -1L,
            -1L,
            -2L,
            3L,
            4L,
            1000L,
            0x7fffffffL,
            0x80000000L,
            Long.MAX_VALUE,
            Long.MIN_VALUE);
    private static final List<String> TOPICS = List.of("a", "a", "a", "b", "b", "A", "0", "", "..", "é".repeat(16_000));
    private static final List<String> SETTINGS = List.of(
            "cleanup.policy", "segment.bytes", "segment.ms", "retention.ms", "retention.bytes", "flush.ms", "x");
    private static final List<String> VALUES =
            List.of("compact", "delete", "0", "1", "14", "-1", "" + Long.MAX_VALUE, "");

    private Random random;

    @Property(tries = 40, shrinking = ShrinkingMode.OFF)
    void noWellFormedRequestStopsTheBrokerOrSpoilsItsData(@ForAll long seed) {
        random = new Random(seed);
        var broker = new SimulatedBroker(
                seed,
                Map.of(
                        "logwright.max.partitions", "30",
                        "log.retention.check.interval.ms", "40",
                        "log.cleaner.backoff.ms", "40"));
        broker.create("bystander", 1);
        broker.produce("bystander", "safe");
        broker.create("a", 2);
        long answered = 0;
        for (int round = 0; round < 100; round++) {
            var clients = Stream.generate(() -> new RawClient(broker)).limit(3).toList();
            for (int request = 0; request < 6; request++) {
                Api<?, ?> api = pick(APIS);
                pick(clients).write(frame(api));
            }
            broker.loop.advance(random.nextInt(100));
            answered += clients.stream().filter(client -> client.received > 0).count();
            clients.forEach(client -> client.connection.close());
        }
        broker.stop();
        assertThat(answered).as("connections that got a reply").isGreaterThan(100);
        assertThat(broker.disk.openFiles()).isEmpty();

        broker.start();
        assertThat(broker.readAll("bystander")).containsExactly("safe");
        assertThat(broker.topics().stream().flatMap(topic -> topic.partitions().stream()))
                .allMatch(partition -> partition.error() == ErrorCode.NONE);
    }

    @SuppressWarnings("unchecked") // Each API's request is the class named Request beside it.
    private <Q extends Record> List<Chunk> frame(Api<Q, ?> api) {
        try {
            var type = Class.forName(Produce.class.getPackageName() + "." + api.name() + "$Request");
            int version = random.nextInt(api.versions().min(), api.versions().max() + 1);
            return api.requestFrame(version, 1, "odd", (Q) struct(type));
        } catch (IllegalArgumentException notInThisVersion) {
            return frame(api);
        } catch (ClassNotFoundException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private Object struct(Class<?> type) {
        RecordComponent[] fields = type.getRecordComponents();
        Object[] values = Stream.of(fields)
                .map(field -> value(field.getAnnotatedType(), words(type, field)))
                .toArray();
        try {
            return type.getDeclaredConstructor(
                            Stream.of(fields).map(RecordComponent::getType).toArray(Class<?>[]::new))
                    .newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private static List<String> words(Class<?> owner, RecordComponent field) {
        if (owner.getSimpleName().equals("Config")) {
            return field.getName().equals("name") ? SETTINGS : VALUES;
        }
        return TOPICS;
    }

    private Object value(AnnotatedType type, List<String> words) {
        if (type.isAnnotationPresent(Nullable.class) && random.nextInt(5) == 0) {
            return null;
        }
        if (type instanceof AnnotatedParameterizedType list) {
            return Stream.generate(() -> value(list.getAnnotatedActualTypeArguments()[0], words))
                    .limit(pick(List.of(0, 1, 1, 1, 2, 3)))
                    .toList();
        }
        long number = pick(NUMBERS);
        return switch (((Class<?>) type.getType()).getSimpleName()) {
            case "boolean" -> random.nextInt(3) == 0;
            case "byte" -> (byte) number;
            case "short" -> (short) number;
            case "int", "Integer" -> (int) number;
            case "long" -> number;
            case "String" -> pick(words);
            case "Chunk" -> records(number);
            default -> struct((Class<?>) type.getType());
        };
    }

    private Chunk records(long timestamp) {
        byte[] bytes = new byte[random.nextInt(100)];
        random.nextBytes(bytes);
        if (random.nextInt(5) == 0) {
            return Chunk.of(ByteBuffer.wrap(bytes));
        }
        var batch = new BatchBuilder(pick(List.of(Compression.values())));
        do {
            byte[] key = random.nextInt(9) == 0 ? null : new byte[random.nextInt(3)];
            batch.append(random.nextBoolean() ? timestamp : pick(NUMBERS), key, random.nextBoolean() ? bytes : null);
        } while (random.nextBoolean());
        return Chunk.of(batch.build().buffer());
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
