package dev.logwright.server;

import static dev.logwright.wire.ErrorCode.INVALID_PRODUCER_EPOCH;
import static dev.logwright.wire.ErrorCode.INVALID_RECORD;
import static dev.logwright.wire.ErrorCode.NONE;
import static dev.logwright.wire.ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.runtime.Chunk;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.testkit.Seed;
import dev.logwright.wire.message.InitProducerId;
import dev.logwright.wire.message.ListOffsets;
import dev.logwright.wire.message.Produce;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IdempotenceTest {
    private static final Path NOTES = SimulatedBroker.DATA.resolve("orders-0/producers");

    private final SimulatedBroker broker = new SimulatedBroker(
            Seed.value(),
            Map.of(
                    "log.retention.check.interval.ms",
                    "1000",
                    "producer.id.expiration.ms",
                    "600000",
                    "logwright.max.producers",
                    "3"));
    private String topic = "orders";

    @BeforeEach
    void createTopic() {
        broker.create("orders", 1, "flush.messages=1");
    }

    @Test
    void eachProducerGetsAnIdOfItsOwn() {
        var request = new InitProducerId.Request(null, 1000, -1, (short) -1);
        assertThat(List.of(broker.call(InitProducerId.API, request), broker.call(InitProducerId.API, request)))
                .allMatch(answer -> answer.error() == NONE && answer.producerId() >= 0 && answer.producerEpoch() == 0)
                .doesNotHaveDuplicates();
    }

    @Test
    void anyOfTheLastFiveBatchesGetsItsFirstOffsetBack() {
        for (int batch = 0; batch < 6; batch++) {
            assertThat(stored(7, 0, 2 * batch)).isEqualTo(2L * batch);
        }
        for (int batch = 1; batch < 6; batch++) {
            assertThat(stored(7, 0, 2 * batch)).isEqualTo(2L * batch);
        }
        assertThat(send(7, 0, 0).error()).isEqualTo(OUT_OF_ORDER_SEQUENCE_NUMBER);
        assertThat(broker.readAll("orders")).hasSize(12);
    }

    @Test
    void gapsOverlapsAndOldEpochsAreRefused() {
        stored(7, 3, 0);
        assertThat(send(7, 3, 3).error()).isEqualTo(OUT_OF_ORDER_SEQUENCE_NUMBER);
        assertThat(send(7, 3, 1).error()).isEqualTo(OUT_OF_ORDER_SEQUENCE_NUMBER);
        assertThat(send(7, 4, 2).error()).isEqualTo(OUT_OF_ORDER_SEQUENCE_NUMBER);
        assertThat(stored(7, 4, 0)).as("a new epoch starts from 0").isEqualTo(2);
        assertThat(send(7, 3, 0).error()).isEqualTo(INVALID_PRODUCER_EPOCH);
        assertThat(send(8, 0, -1).error()).isEqualTo(INVALID_RECORD);
    }

    @Test
    void numbersWrapRoundToZero() {
        stored(7, 0, Integer.MAX_VALUE - 2);
        assertThat(stored(7, 0, Integer.MAX_VALUE)).isEqualTo(2);
        assertThat(stored(7, 0, Integer.MAX_VALUE)).isEqualTo(2);
        assertThat(stored(7, 0, 1)).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"clean", "power", "damaged notes"})
    void aRetryIsRecognizedAfterARestart(String how) throws IOException {
        stored(7, 0, 0);
        broker.loop.advance(40_000);
        stored(7, 0, 2);
        if (how.equals("clean")) {
            broker.stop();
        } else {
            broker.losePower();
        }
        if (how.equals("damaged notes")) {
            broker.disk.flipByte(NOTES, 12);
        }
        broker.start();
        assertThat(List.of(stored(7, 0, 0), stored(7, 0, 2), stored(7, 0, 4))).containsExactly(0L, 2L, 4L);
    }

    @Test
    void aRetryIsRecognizedAfterRetentionHasDeletedTheBatchAndThePowerHasFailed() {
        topic = "brief";
        broker.create(topic, 1, "retention.ms=1000");
        stored(7, 0, 0);
        broker.loop.advance(5_000);
        var earliest = new ListOffsets.TopicRequest(
                topic, List.of(new ListOffsets.PartitionRequest(0, -1, ListOffsets.EARLIEST)));
        assertThat(broker.call(ListOffsets.API, new ListOffsets.Request(-1, (byte) 0, List.of(earliest)))
                        .topics()
                        .get(0)
                        .partitions()
                        .get(0)
                        .offset())
                .isEqualTo(2);
        broker.losePower();
        broker.start();
        assertThat(stored(7, 0, 0)).isZero();
    }

    @Test
    void compactionLeavesEnoughToRecognizeARetryFromTheLogAlone() throws IOException {
        topic = "table";
        broker.create(topic, 1, "cleanup.policy=compact", "segment.ms=1", "min.cleanable.dirty.ratio=0");
        stored(7, 0, 0);
        for (int sequence = 0; sequence < 6; sequence += 2) {
            broker.loop.advance(10);
            stored(8, 0, sequence);
        }
        broker.loop.advance(60_000);
        broker.stop();
        broker.disk.delete(SimulatedBroker.DATA.resolve("table-0/producers"));
        broker.start();
        assertThat(stored(7, 0, 0)).isZero();
    }

    @Test
    void anIdleProducerIsForgotten() {
        stored(7, 0, 0);
        broker.loop.advance(1_300_000);
        broker.client = broker.connect();
        assertThat(stored(7, 0, 0)).isEqualTo(2);
    }

    @Test
    void aFloodOfProducersPushesOutOnlyItsOwnPartitionsOldest() {
        stored(7, 0, 0);
        topic = "flooded";
        broker.create(topic, 1);
        for (int id = 100; id < 110; id++) {
            stored(id, 0, 0);
        }
        assertThat(stored(109, 0, 0)).isEqualTo(18);
        assertThat(stored(100, 0, 0)).as("forgotten").isEqualTo(20);
        topic = "orders";
        assertThat(stored(7, 0, 0)).isZero();
    }

    private long stored(long producer, int epoch, int sequence) {
        Produce.PartitionResponse answer = send(producer, epoch, sequence);
        assertThat(answer.error()).isEqualTo(NONE);
        return answer.baseOffset();
    }

    /** Sends two records, which have the same key as all the others. */
    private Produce.PartitionResponse send(long producer, int epoch, int sequence) {
        var batch = new BatchBuilder(Compression.NONE).producer(producer, (short) epoch, sequence);
        batch.append(broker.loop.wallMillis(), new byte[1], new byte[1])
                .append(broker.loop.wallMillis(), new byte[1], new byte[1]);
        var partition = new Produce.PartitionRequest(0, Chunk.of(batch.build().buffer()));
        return Requests.only(broker.call(Produce.API, Requests.produce(topic, -1, List.of(partition))));
    }
}
