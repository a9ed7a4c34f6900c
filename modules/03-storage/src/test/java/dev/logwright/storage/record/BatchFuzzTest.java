package dev.logwright.storage.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.storage.record.CorruptBatchException.Kind;
import dev.logwright.testkit.Seed;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.xerial.snappy.Snappy;

/** Damages sound batches at random. Each must then be read or refused: any other exception fails the test. */
class BatchFuzzTest {
    private static final int ROUNDS = Integer.getInteger("logwright.fuzz.rounds", 3000);
    private static final int LIMIT = 1024 * 1024;
    private static final String ACCEPTED = "accepted";

    /** Values at which lengths and varints change their meaning. */
    private static final byte[] EDGES = {0, 1, 2, 0x7f, (byte) 0x80, (byte) 0xfe, (byte) 0xff};

    private final RandomGenerator random = new SplittableRandom(Seed.value());

    private interface Mutant {
        ByteBuffer of(List<LogRecord> records) throws IOException;
    }

    @ParameterizedTest
    @EnumSource
    void damageAnywhereIsNoticedOrHarmless(Compression codec) throws IOException {
        assertThat(fuzz(records -> {
                    ByteBuffer bytes = ByteBuffer.wrap(mutate(bytesOf(codec, records)));
                    if (outcome(bytes).equals(ACCEPTED)) {
                        assertThat(RecordBatch.of(bytes).records())
                                .map(LogRecord::value)
                                .isEqualTo(
                                        records.stream().map(LogRecord::value).toList());
                    }
                    return bytes;
                }))
                .contains(Kind.DAMAGED.name());
    }

    @ParameterizedTest
    @EnumSource
    void damageUnderARepairedChecksumIsRefusedCleanly(Compression codec) throws IOException {
        assertThat(fuzz(records -> repair(mutate(bytesOf(codec, records))))).contains(ACCEPTED, Kind.INVALID.name());
    }

    @ParameterizedTest
    @EnumSource
    void damageDoneBeforeCompressionIsRefusedCleanly(Compression codec) throws IOException {
        assertThat(fuzz(records -> forge(codec, records, Samples.compress(codec, mutate(plain(records))))))
                .containsExactlyInAnyOrder(ACCEPTED, Kind.INVALID.name());
    }

    @Test
    void damagedRawSnappyIsRefusedCleanly() throws IOException {
        assertThat(fuzz(records -> forge(Compression.SNAPPY, records, mutate(Snappy.compress(plain(records))))))
                .containsExactlyInAnyOrder(ACCEPTED, Kind.INVALID.name());
    }

    private Iterable<String> fuzz(Mutant mutant) throws IOException {
        var outcomes = new TreeSet<String>();
        for (int round = 0; round < ROUNDS; round++) {
            outcomes.add(outcome(mutant.of(Samples.records(random, 1 + random.nextInt(4), 60))));
        }
        return outcomes;
    }

    /** Does all that a broker would. What it accepts, it must also be able to compact without changing. */
    private static String outcome(ByteBuffer bytes) {
        try {
            RecordBatch.split(bytes);
            RecordBatch batch = RecordBatch.of(bytes);
            batch.verifyChecksum();
            RecordBatch rewritten = batch.retain(LIMIT, record -> true, OptionalLong.empty());
            assertThat(rewritten.records()).isEqualTo(batch.records());
            return ACCEPTED;
        } catch (CorruptBatchException refusal) {
            return refusal.kind().name();
        } catch (RuntimeException unclean) {
            throw new AssertionError("not a clean refusal: " + HexFormat.of().formatHex(Buffers.copy(bytes)), unclean);
        }
    }

    private byte[] mutate(byte[] original) {
        byte[] bytes = original.clone();
        for (int left = 1 + random.nextInt(3); left > 0 && bytes.length > 0; left--) {
            int at = random.nextInt(bytes.length);
            int end = Math.min(bytes.length, at + 1 + random.nextInt(10));
            byte edge = EDGES[random.nextInt(EDGES.length)];
            switch (random.nextInt(6)) {
                case 0, 1 -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(8)));
                case 2 -> bytes[at] = edge;
                case 3 -> Arrays.fill(bytes, at, end, edge);
                case 4 -> System.arraycopy(bytes, at, bytes, end, bytes.length - end);
                default -> bytes = Arrays.copyOf(bytes, random.nextInt(bytes.length + 10));
            }
        }
        return bytes;
    }

    private static ByteBuffer repair(byte[] bytes) {
        ByteBuffer batch = ByteBuffer.wrap(bytes);
        if (bytes.length >= BatchHeader.SIZE) {
            batch.putInt(8, bytes.length - 12).putInt(17, HeaderEncoding.checksum(batch));
        }
        return batch;
    }

    private static byte[] bytesOf(Compression codec, List<LogRecord> records) {
        return Buffers.copy(Samples.builder(codec, records).build().buffer());
    }

    private static byte[] plain(List<LogRecord> records) {
        return Samples.encode(records.toArray(LogRecord[]::new));
    }

    private static ByteBuffer forge(Compression codec, List<LogRecord> records, byte[] body) {
        return Samples.forge(codec.id(), records.size(), records.size() - 1, body)
                .buffer();
    }
}
