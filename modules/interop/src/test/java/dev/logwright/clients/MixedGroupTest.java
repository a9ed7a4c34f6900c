package dev.logwright.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.logwright.pubsub.TopicPartition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Our consumer and Apache Kafka's in one group. A group's first member leads it for as long as it stays. */
@Timeout(120)
class MixedGroupTest {
    @RegisterExtension
    static final AnyCluster CLUSTER = new AnyCluster();

    private static final int PARTITIONS = 6;

    private final String topic = CLUSTER.newTopic(PARTITIONS);
    private final Map<Integer, MixedMember> owners = new ConcurrentHashMap<>();
    private final Queue<String> read = new ConcurrentLinkedQueue<>();
    private final List<String> written = new ArrayList<>();
    private final List<MixedMember> members = new ArrayList<>();

    @ParameterizedTest(name = "{0}, led first by ours: {1}")
    @CsvSource({
        "RangeAssignor, true",
        "RangeAssignor, false",
        "RoundRobinAssignor, true",
        "RoundRobinAssignor, false",
        "CooperativeStickyAssignor, true",
        "CooperativeStickyAssignor, false"
    })
    void everyRecordIsReadOnceWhileMembersOfBothKindsComeAndGo(String assignor, boolean oursLeads) {
        Map<String, Object> settings = CLUSTER.consumerSettings(
                "group.id",
                AnyCluster.newName("mixed"),
                "partition.assignment.strategy",
                "org.apache.kafka.clients.consumer." + assignor);
        boolean cooperative = assignor.startsWith("Cooperative");

        MixedMember leader = join(oursLeads, settings);
        MixedMember second = join(!oursLeads, settings);
        assertThat(leader.revoked()).as("what the leader gave up").hasSize(cooperative ? 3 : 6);
        join(!oursLeads, settings);
        assertThat(second.revoked()).as("what the other kind gave up").hasSize(cooperative ? 1 : 3);

        // Only the other kind is left, so now that leads, and shares with a newcomer of the first kind.
        members.remove(leader);
        leader.close();
        settle();
        join(oursLeads, settings);

        assertThat(read).containsExactlyInAnyOrderElementsOf(written);
    }

    @AfterEach
    void closeMembers() {
        members.forEach(MixedMember::close);
    }

    private MixedMember join(boolean ours, Map<String, Object> settings) {
        var member = new MixedMember(ours, settings, topic, owners, read);
        members.add(member);
        settle();
        return member;
    }

    /** Writes while the group rebalances, and waits until it is balanced and has read everything. */
    private void settle() {
        try (var producer = CLUSTER.producer()) {
            await().atMost(Duration.ofSeconds(60))
                    .pollInterval(Duration.ofMillis(20))
                    .untilAsserted(() -> {
                        for (TopicPartition partition : AnyCluster.partitions(topic, PARTITIONS)) {
                            written.add("record " + written.size());
                            var unused = producer.send(new ProducerRecord<>(
                                    topic, partition.partition(), null, written.get(written.size() - 1)));
                        }
                        assertThat(members)
                                .allSatisfy(member -> assertThat(member.owned()).hasSize(PARTITIONS / members.size()));
                    });
        }
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(20))
                .until(() -> read.containsAll(written));
    }
}
