package dev.logwright.conformance;

import static dev.logwright.conformance.RawPartition.LATEST;
import static org.apache.kafka.common.protocol.Errors.INVALID_PRODUCER_EPOCH;
import static org.apache.kafka.common.protocol.Errors.INVALID_REQUEST;
import static org.apache.kafka.common.protocol.Errors.NONE;
import static org.apache.kafka.common.protocol.Errors.OUT_OF_ORDER_SEQUENCE_NUMBER;

import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class IdempotenceConformanceTest extends Scenarios {
    private RawPartition partition;
    private RawProducer producer;

    @BeforeEach
    void start() throws Exception {
        partition = createTopic(Map.of());
        producer = RawProducer.start(anyBroker(), null);
    }

    @Test
    void theLastFiveBatchesAreRecognized() {
        for (int sequence = 0; sequence < 12; sequence += 2) {
            expect("batch " + sequence, producer.send(partition, sequence, "a", "b"), NONE);
        }
        softly.assertThat(partition.produce(producer.batch(2, "a", "b")))
                .extracting("errorCode", "baseOffset")
                .containsExactly(NONE.code(), 2L);
        expect("the sixth last", producer.send(partition, 0, "a", "b"), OUT_OF_ORDER_SEQUENCE_NUMBER);
        expect("part of the last", producer.send(partition, 10, "a"), OUT_OF_ORDER_SEQUENCE_NUMBER);
        expect("a gap", producer.send(partition, 13, "a"), OUT_OF_ORDER_SEQUENCE_NUMBER);
        softly.assertThat(partition.offsetAt(LATEST).offset()).isEqualTo(12);
    }

    @Test
    void aNewEpochStartsAtZeroAndFencesTheOld() {
        expect("the first epoch", producer.send(partition, 0, "a"), NONE);
        expect("a new epoch that counts on", producer.inEpoch(1).send(partition, 1, "b"), OUT_OF_ORDER_SEQUENCE_NUMBER);
        expect("a new epoch", producer.inEpoch(1).send(partition, 0, "b"), NONE);
        expect("the old epoch", producer.send(partition, 1, "c"), INVALID_PRODUCER_EPOCH);
        expect("a retry from the old epoch", producer.send(partition, 0, "a"), INVALID_PRODUCER_EPOCH);
    }

    @Test
    void anUnknownProducerMayStartAnywhereAndItsNumbersWrap() {
        partition.produce(RawPartition.batch("another's"));
        expect("the highest number", producer.send(partition, Integer.MAX_VALUE, "a"), NONE);
        expect("the next", producer.send(partition, 0, "b"), NONE);
        softly.assertThat(partition.offsetAt(LATEST).offset()).isEqualTo(3);
    }

    @Test
    void anUnknownProducerStartsPastZeroInAPartitionThatHasNeverHadARecord() {
        expect("its batch", producer.send(partition, 5, "a"), NONE);
    }

    @Test
    void askingAgainGivesANewId() {
        RawProducer next = producer.bumped();
        softly.assertThat(next.id()).isNotNegative().isNotEqualTo(producer.id());
        softly.assertThat(next.epoch()).isZero();
        expect(
                "an id without an epoch",
                producer.inEpoch(-1).init(request -> {}).errorCode(),
                INVALID_REQUEST);
    }
}
