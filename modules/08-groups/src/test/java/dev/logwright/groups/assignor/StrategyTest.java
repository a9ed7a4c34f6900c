package dev.logwright.groups.assignor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.pubsub.TopicPartition;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class StrategyTest {
    @Test
    void aStrategyIsFoundByItsNameOrByKafkasClass() {
        assertThat(Strategy.named("roundrobin")).contains(Strategy.ROUND_ROBIN);
        assertThat(Strategy.named("org.apache.kafka.clients.consumer.RangeAssignor"))
                .contains(Strategy.RANGE);
        assertThat(Strategy.named("org.apache.kafka.clients.consumer.StickyAssignor"))
                .isEmpty();
        assertThat(Strategy.named("com.example.RangeAssignor")).isEmpty();
    }

    @Test
    void ofTwoClaimsToAPartitionTheLaterOneCounts() {
        List<TopicPartition> claim = List.of(new TopicPartition("orders", 0));
        for (String later : List.of("ann", "bob")) {
            var members = new TreeMap<String, Subscription>();
            List.of("ann", "bob")
                    .forEach(id ->
                            members.put(id, new Subscription(List.of("orders"), claim, id.equals(later) ? 5 : 4)));

            var shares = Strategy.COOPERATIVE_STICKY.assign(members, new TreeMap<>(Map.of("orders", 1)));

            assertThat(shares.remove(later)).isEqualTo(claim);
            assertThat(shares.values()).containsExactly(List.of());
        }
    }
}
