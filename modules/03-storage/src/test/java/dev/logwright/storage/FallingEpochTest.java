package dev.logwright.storage;

import static dev.logwright.storage.Machine.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.storage.record.Compression;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No checksum covers a batch's leader epoch. Four batches here make a segment. */
class FallingEpochTest {
    private static final int EPOCH = 2;
    private static final int EPOCH_AT = 12;

    private final Machine machine = new Machine(Machine.SMALL);

    @ParameterizedTest
    @CsvSource({"0, 1", "0, 4", "2, 2", "2, 3", "2, 4", "4, 4", "5, 5", "5, 8"})
    void recoveryCutsTheTailWhereItFalls(int knownGood, int zeroed) throws IOException {
        append(0, knownGood);
        machine.stop();
        machine.start();
        append(knownGood, 10);
        machine.kill();
        zeroEpochOf(zeroed);

        machine.start();

        assertThat(machine.contents()).isEqualTo(numbered(0, zeroed));
    }

    @Test
    void salvageBridgesAHoleInTheLastGoodEpoch() throws IOException {
        append(0, 7);
        machine.stop();
        machine.disk.delete(machine.files(".log").get(1));
        machine.disk.open(Machine.DIRECTORY.resolve("salvage")).close();

        machine.start();

        assertThat(machine.contents()).isEqualTo(numbered(0, 4));
        assertThat(machine.batches())
                .hasSize(5)
                .allMatch(batch -> batch.header().leaderEpoch() == EPOCH);
    }

    private void append(int from, int to) {
        IntStream.range(from, to)
                .forEach(i -> machine.log.append(
                        Machine.batch(Compression.NONE, machine.loop.wallMillis(), "k=" + i), EPOCH));
    }

    private void zeroEpochOf(int offset) throws IOException {
        int batchSize = Machine.batch(Compression.NONE, 0, "k=0").sizeInBytes();
        Path segment = machine.files(".log").get(offset / 4);
        try (var file = machine.disk.open(segment)) {
            file.write(ByteBuffer.allocate(Integer.BYTES), (long) offset % 4 * batchSize + EPOCH_AT);
        }
    }
}
