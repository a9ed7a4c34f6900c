package dev.logwright.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.pubsub.KeyPartitioner;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;

/** Our producer and Kafka's Java producer send each key to the same partition. */
class PartitionerAgreementTest {
    @Property(tries = 5_000)
    void anyBytesGoToTheSamePartition(@ForAll byte[] key, @ForAll @IntRange(min = 1) int partitionCount) {
        assertThat(KeyPartitioner.partition(key, partitionCount))
                .isEqualTo(BuiltInPartitioner.partitionForKey(key, partitionCount));
    }

    @Property
    void anyTextGoesToTheSamePartition(@ForAll String key, @ForAll @IntRange(min = 1, max = 100) int partitionCount) {
        anyBytesGoToTheSamePartition(key.getBytes(UTF_8), partitionCount);
    }
}
