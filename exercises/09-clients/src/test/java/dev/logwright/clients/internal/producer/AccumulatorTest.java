package dev.logwright.clients.internal.producer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.pubsub.TopicPartition;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class AccumulatorTest {
    private static final TopicPartition P = new TopicPartition("orders", 0);
    private static final TopicPartition Q = new TopicPartition("orders", 1);
    private static final long NEVER = Long.MAX_VALUE;

    private final Accumulator<String> buffer = new Accumulator<>(1000, 100, 50);

    @Test
    void aPartitionWithNoRecordsHasNothingToSend() {
        assertThat(buffer.readyAt(P)).isEqualTo(NEVER);
        assertThat(buffer.take(P)).isEmpty();

        buffer.append(P, "a", 10, 1000);
        assertThat(buffer.take(P)).as("a batch can be taken before it is ready").containsExactly("a");
        assertThat(buffer.readyAt(P)).as("its only batch has been taken").isEqualTo(NEVER);
        assertThat(buffer.take(P)).isEmpty();
    }

    @Test
    void aBatchLingersFromItsFirstRecord() {
        buffer.append(P, "a", 10, 1000);
        buffer.append(P, "b", 10, 1030);

        assertThat(buffer.readyAt(P))
                .as("a later record does not make the first wait longer")
                .isEqualTo(1050);
        assertThat(buffer.take(P)).containsExactly("a", "b");
    }

    @Test
    void aBatchThatIsExactlyFullDoesNotLinger() {
        buffer.append(P, "a", 60, 1000);
        buffer.append(P, "b", 40, 1010);

        assertThat(buffer.readyAt(P)).isEqualTo(1000);
        assertThat(buffer.take(P)).as("100 bytes fit a batch size of 100").containsExactly("a", "b");
    }

    @Test
    void aBatchWithAnotherBehindItDoesNotLinger() {
        buffer.append(P, "a", 60, 1000);
        buffer.append(P, "b", 60, 1010);
        buffer.append(P, "c", 10, 1020);

        assertThat(buffer.readyAt(P))
                .as("nothing more can join the first batch")
                .isEqualTo(1000);
        assertThat(buffer.take(P))
                .as("c would fit here, but must not overtake b")
                .containsExactly("a");
        assertThat(buffer.readyAt(P))
                .as("the second batch lingers from its own first record")
                .isEqualTo(1060);
    }

    @Test
    void anOversizedRecordGetsABatchOfItsOwn() {
        buffer.append(P, "large", 500, 1000);
        assertThat(buffer.readyAt(P)).isEqualTo(1000);
        buffer.append(P, "small", 1, 1000);

        assertThat(List.of(buffer.take(P), buffer.take(P))).containsExactly(List.of("large"), List.of("small"));
    }

    @Test
    void eachPartitionHasItsOwnBatches() {
        buffer.append(P, "a", 60, 1000);
        buffer.append(Q, "b", 60, 1010);

        assertThat(List.of(buffer.readyAt(P), buffer.readyAt(Q))).containsExactly(1050L, 1060L);
        assertThat(buffer.take(Q)).containsExactly("b");
    }

    @Test
    void aFlushEndsTheLingeringOfTheBatchesThatExist() {
        buffer.append(P, "a", 60, 1000);
        buffer.append(P, "b", 60, 1010);
        buffer.append(Q, "c", 10, 1020);
        buffer.flush();
        buffer.append(Q, "d", 10, 1030);

        assertThat(buffer.readyAt(Q)).isEqualTo(1020);
        assertThat(buffer.take(Q)).as("a flushed batch still takes records").containsExactly("c", "d");
        assertThat(buffer.take(P)).containsExactly("a");
        assertThat(buffer.readyAt(P))
                .as("the second batch existed at the flush too")
                .isEqualTo(1010);
    }

    @Test
    void aBatchThatStartsAfterAFlushLingers() {
        buffer.append(P, "a", 60, 1000);
        buffer.flush();
        buffer.append(P, "b", 60, 1000);
        buffer.append(Q, "c", 10, 1000);
        assertThat(buffer.take(P)).containsExactly("a");

        assertThat(List.of(buffer.readyAt(P), buffer.readyAt(Q))).containsExactly(1050L, 1050L);
    }

    @Test
    void memoryIsReservedUpToTheCapacity() {
        assertThat(buffer.reserve(600)).isTrue();
        assertThat(buffer.reserve(401)).as("that would be one byte too many").isFalse();
        assertThat(buffer.reserve(400))
                .as("a refusal reserves nothing, and the last byte may be used")
                .isTrue();
        buffer.release(100);
        assertThat(buffer.reserve(100))
                .as("what is released can be reserved again")
                .isTrue();
    }

    @Test
    void takingABatchFreesNoMemory() {
        assertThat(buffer.reserve(1000)).isTrue();
        buffer.append(P, "a", 50, 1000);
        assertThat(buffer.take(P)).containsExactly("a");

        assertThat(buffer.reserve(1)).as("the batch may have to be sent again").isFalse();
    }

    @Test
    void onlyARefusalOfMemoryEndsTheLingering() {
        buffer.append(P, "a", 10, 1000);

        assertThat(buffer.reserve(1000)).as("appending counts no memory").isTrue();
        assertThat(buffer.readyAt(P)).isEqualTo(1050);
        assertThat(buffer.reserve(1)).isFalse();
        assertThat(buffer.readyAt(P))
                .as("no record can get in, so waiting for one is in vain")
                .isEqualTo(1000);
    }

    @Property
    void recordsComeOutOnceAndInOrderInBatchesThatAreAsFullAsCanBe(
            @ForAll @IntRange(max = 60) int batchSize,
            @ForAll @IntRange(max = 9) int linger,
            @ForAll @Size(max = 30) List<@IntRange(min = 1, max = 40) Integer> sizes) {
        // A record is its own index, which is also the time at which it comes.
        var indexes = new Accumulator<Integer>(1, batchSize, linger);
        IntStream.range(0, sizes.size()).forEach(i -> indexes.append(P, i, sizes.get(i), i));

        var taken = new ArrayList<Integer>();
        while (taken.size() < sizes.size()) {
            int first = taken.size();
            long readyAt = indexes.readyAt(P);
            List<Integer> batch = indexes.take(P);
            assertThat(batch).as("records remain").isNotEmpty();
            taken.addAll(batch);
            int size = batch.stream().mapToInt(sizes::get).sum();
            boolean last = taken.size() >= sizes.size();
            assertThat(size <= batchSize || batch.size() == 1)
                    .as("%s keeps to the batch size", batch)
                    .isTrue();
            assertThat(last || size + sizes.get(taken.size()) > batchSize)
                    .as("%s had no room for more", batch)
                    .isTrue();
            assertThat(readyAt)
                    .as("when %s is ready", batch)
                    .isEqualTo(first + (last && size < batchSize ? linger : 0));
        }
        assertThat(taken).isEqualTo(IntStream.range(0, sizes.size()).boxed().toList());
    }
}
