package dev.logwright.groups.assignor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ProtocolException;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConsumerProtocolTest {
    private static final Subscription SUBSCRIPTION =
            new Subscription(List.of("audit", "orders"), List.of(new TopicPartition("orders", 2)), 7);

    private final ByteBuffer bytes = ConsumerProtocol.writeSubscription(SUBSCRIPTION, Strategy.COOPERATIVE_STICKY);

    @Test
    void aNewerVersionIsReadAsFarAsItIsKnown() {
        ByteBuffer newer = ByteBuffer.allocate(bytes.remaining() + 5)
                .put(bytes)
                .putShort(0, (short) 99)
                .clear();

        assertThat(ConsumerProtocol.readSubscription(newer)).isEqualTo(SUBSCRIPTION);
        assertThat(newer.position()).as("the caller's buffer is left alone").isZero();
    }

    @Test
    void aSubscriptionThatIsCutShortAnywhereBeforeItsRackIsRefused() {
        for (int length = 0; length < bytes.remaining() - Short.BYTES; length++) {
            ByteBuffer cut = bytes.slice(0, length);
            assertThatThrownBy(() -> ConsumerProtocol.readSubscription(cut))
                    .isInstanceOf(ProtocolException.class)
                    .hasMessage("a consumer's subscription of " + length + " bytes ends too soon");
        }
    }

    @Test
    void aHugeLengthIsRefusedWithoutSpendingMemoryOnIt() {
        ByteBuffer userData = ByteBuffer.allocate(10).putInt(6, Integer.MAX_VALUE);
        ByteBuffer topics = ByteBuffer.allocate(10).putInt(2, Integer.MAX_VALUE);

        assertThatThrownBy(() -> ConsumerProtocol.readSubscription(userData)).isInstanceOf(ProtocolException.class);
        assertThatThrownBy(() -> ConsumerProtocol.readAssignment(topics)).isInstanceOf(ProtocolException.class);
    }

    @Test
    void noBytesAreNoPartitions() {
        assertThat(ConsumerProtocol.readAssignment(ByteBuffer.allocate(0))).isEmpty();
    }
}
