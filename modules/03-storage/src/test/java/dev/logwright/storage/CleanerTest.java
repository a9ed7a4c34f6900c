package dev.logwright.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.TransactionMarker;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every batch here has a segment to itself, so that all but the last can be compacted. */
class CleanerTest {
    private static final LogConfig CONFIG = Machine.COMPACTED.withSegments(1, Long.MAX_VALUE, 0);

    private final Machine machine = new Machine(CONFIG);

    @ParameterizedTest
    @EnumSource(Compression.class)
    void theLastRecordOfEachKeyStaysAtItsOffset(Compression codec) {
        machine.log.append(Machine.batch(codec, 0, "a=1", "b=1", "keyless", "a=2"), 0);
        machine.append("b=2");
        machine.append("a=3");
        compact();
        assertThat(machine.contents()).containsExactly("2:keyless", "3:a=2", "4:b=2", "5:a=3");
    }

    @Test
    void keysThatDoNotFitTheMapTakeSeveralPasses() {
        machine.append("a=1", "b=1", "c=1", "d=1", "e=1");
        machine.append("e=2", "d=2", "c=2", "b=2", "a=2");
        machine.append("z=1");
        machine.await(machine.log.compact(Machine.EVERYTHING, 2));
        assertThat(machine.contents()).containsExactly("5:e=2", "6:d=2", "7:c=2", "8:b=2", "9:a=2", "10:z=1");
    }

    @Test
    void aTombstoneStaysForItsTimeAfterCompactionReachesItEvenOnAnIdleLog() {
        machine.append("a=1");
        machine.append("a=");
        machine.append("z=1");
        machine.loop.advance(5_000);
        compact();
        machine.stop();
        machine.start();
        compact();
        assertThat(machine.contents()).containsExactly("1:a=", "2:z=1");

        machine.loop.advance(1_000);
        compact();
        assertThat(machine.contents()).containsExactly("2:z=1");
        assertThat(machine.batches().get(0).nextOffset())
                .as("an empty batch carries consumers over")
                .isEqualTo(2);
    }

    @Test
    void aCompactionThatIsCalledOffAtAnyStepLeavesNoSwapEvenAfterAPowerCut() {
        for (int steps = 0; steps < 60; steps++) {
            var other = new Machine(Machine.COMPACTED, steps);
            other.appendNumbered(12);
            var compaction = other.log.compact(Machine.EVERYTHING);
            for (int step = 0; step < steps && !compaction.isDone(); step++) {
                other.loop.step();
            }
            other.stop();
            other.losePower();
            assertThat(other.files(".swap"))
                    .as("called off after %d steps", steps)
                    .isEmpty();
        }
    }

    @Test
    void workThatIsWaitingItsTurnFollowsNewSettings() {
        machine.log.reconfigure(machine.log
                .config()
                .withCleanup(CleanupPolicy.COMPACT_AND_DELETE, 0, 0, 0)
                .withRetention(-1, 0));
        List.of("a=1", "a=2", "a=3").forEach(machine::append);
        var compaction = machine.log.compact(Machine.EVERYTHING);
        var retention = machine.log.applyRetention(Long.MAX_VALUE);
        machine.log.reconfigure(LogConfig.DEFAULT);

        machine.await(compaction);
        machine.await(retention);
        assertThat(machine.contents()).containsExactly("0:a=1", "1:a=2", "2:a=3");
    }

    @Test
    void nothingFromThePolicysLimitOnCountsAsReplacingARecord() {
        List.of("a=1", "a=2", "a=3", "z=1").forEach(machine::append);
        machine.await(machine.log.compact(CleanerPolicy.upTo(2)));
        assertThat(machine.contents()).containsExactly("1:a=2", "2:a=3", "3:z=1");
    }

    @Test
    void markersAndTheBatchesThatThePolicyNamesStay() {
        machine.log.append(
                new BatchBuilder(Compression.NONE)
                        .producer(7, (short) 0, 0)
                        .append(0, new byte[] {'a'}, new byte[1])
                        .build(),
                0);
        machine.log.append(new TransactionMarker(true, 0).toBatch(7, (short) 0, 0), 0);
        machine.log.append(new TransactionMarker(true, 0).toBatch(8, (short) 0, 0), 0);
        List.of("a=2", "a=3", "z=1").forEach(machine::append);

        machine.await(machine.log.compact(new CleanerPolicy() {
            @Override
            public long limit() {
                return Long.MAX_VALUE;
            }

            @Override
            public boolean mustKeep(BatchHeader batch) {
                return batch.producerId() == 7;
            }
        }));

        assertThat(machine.batches())
                .extracting(batch -> batch.baseOffset() + " has " + batch.recordCount())
                .containsExactly("0 has 0", "1 has 1", "2 has 1", "4 has 1", "5 has 1");
    }

    @Test
    void compactionWaitsForTheDirtyRatioAndTheLag() {
        machine.log.reconfigure(CONFIG.withCleanup(CleanupPolicy.COMPACT, 0, 0.5, 10_000));
        List.of("a=1", "a=2", "b=1", "a=3").forEach(machine::append);
        compact();
        assertThat(machine.contents()).as("all are too young").hasSize(4);
        machine.loop.advance(10_000);
        compact();
        assertThat(machine.contents()).containsExactly("1:a=2", "2:b=1", "3:a=3");

        machine.append("z=1");
        machine.loop.advance(10_000);
        compact();
        assertThat(machine.contents()).as("only a third is dirty").contains("1:a=2");
    }

    @Test
    void smallSegmentsAreMerged() {
        List.of("a=1", "b=1", "c=1", "d=1").forEach(machine::append);
        machine.log.reconfigure(Machine.COMPACTED);
        compact();
        assertThat(machine.files(".log")).hasSize(2);
        assertThat(machine.contents()).hasSize(4);
    }

    @Test
    void eachCleanupPolicyDoesOnlyItsOwnWork() {
        List.of("a=1", "a=2", "z=1").forEach(machine::append);
        machine.log.reconfigure(CONFIG.withRetention(0, 0));
        machine.await(machine.log.applyRetention(3));
        machine.log.reconfigure(Machine.SMALL);
        compact();
        assertThat(machine.contents()).hasSize(3);
    }

    @Test
    void withNoRoomForTheCopyNothingChangesAndNothingIsLeftBehind() {
        List.of("a=1", "a=2", "z=1").forEach(machine::append);
        machine.loop.advance(100);
        machine.disk.setCapacity(machine.disk.usedBytes());
        assertThatThrownBy(this::compact).hasMessageContaining("No space");
        assertThat(machine.contents()).hasSize(3);
        assertThat(machine.files(".swap")).isEmpty();
    }

    private void compact() {
        machine.await(machine.log.compact(Machine.EVERYTHING));
    }
}
