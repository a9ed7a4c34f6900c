package dev.logwright.clients.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Address;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LeaderEpochsTest {
    private static final TopicPartition ORDERS = new TopicPartition("orders", 0);
    private static final Address WITNESS = MockCluster.address(1);
    private static final Address OTHER = MockCluster.address(2);
    private static final List<Address> BOTH = List.of(WITNESS, OTHER);

    private final LeaderEpochs epochs = new LeaderEpochs();

    @BeforeEach
    void hearOfEpochFive() {
        assertThat(epochs.hear(ORDERS, 5, WITNESS, BOTH, 0)).isTrue();
    }

    @Test
    void anotherBrokersLowerEpochIsStaleHoweverLongItInsists() {
        assertThat(epochs.hear(ORDERS, 4, OTHER, BOTH, 1)).isFalse();
        assertThat(epochs.hear(ORDERS, 4, OTHER, BOTH, 10_000_000)).isFalse();
        assertThat(epochs.of(ORDERS)).isEqualTo(5);
    }

    @Test
    void aLowerEpochFromTheSameBrokerMeansANewTopic() {
        assertThat(epochs.hear(ORDERS, 0, WITNESS, BOTH, 1)).isTrue();
        assertThat(epochs.of(ORDERS)).isZero();
    }

    @Test
    void aLowerEpochIsBelievedInTheEndIfTheWitnessHasGone() {
        assertThat(epochs.hear(ORDERS, 0, OTHER, List.of(OTHER), 1_000_000)).isFalse();
        assertThat(epochs.hear(ORDERS, 0, OTHER, List.of(OTHER), 1_299_999)).isFalse();
        assertThat(epochs.hear(ORDERS, 0, OTHER, List.of(OTHER), 1_300_000)).isTrue();
    }
}
