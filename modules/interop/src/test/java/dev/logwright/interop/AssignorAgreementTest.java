package dev.logwright.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.groups.assignor.ConsumerProtocol;
import dev.logwright.groups.assignor.Strategy;
import dev.logwright.groups.assignor.Subscription;
import dev.logwright.pubsub.TopicPartition;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.RangeAssignor;
import org.apache.kafka.clients.consumer.RoundRobinAssignor;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.PartitionInfo;

/** Our assignors and their bytes, against those of Apache Kafka's Java client. */
class AssignorAgreementTest {
    private static final List<String> TOPICS = List.of("audit", "orders", "payments");

    @Property(tries = 200)
    void aSubscriptionIsTheSameByteForByte(@ForAll Strategy strategy, @ForAll Random random) {
        var ours = new Subscription(topics(random), partitions(random), random.nextInt(-1, 100));

        assertThat(ConsumerProtocol.writeSubscription(ours, strategy)).isEqualTo(theirs(ours, strategy, 3));
    }

    @Property(tries = 200)
    void aSubscriptionOfAnyVersionIsRead(@ForAll @IntRange(max = 3) int version, @ForAll Random random) {
        var sent = new Subscription(topics(random), partitions(random), random.nextInt(-1, 100));

        Subscription read = ConsumerProtocol.readSubscription(theirs(sent, Strategy.COOPERATIVE_STICKY, version));

        assertThat(read)
                .isEqualTo(new Subscription(sent.topics(), version == 0 ? List.of() : sent.owned(), sent.generation()));
    }

    @Property(tries = 200)
    void anAssignmentIsTheSameByteForByte(@ForAll Random random) {
        List<TopicPartition> partitions = partitions(random);
        ByteBuffer theirs = org.apache.kafka.clients.consumer.internals.ConsumerProtocol.serializeAssignment(
                new ConsumerPartitionAssignor.Assignment(toKafkas(partitions)));

        assertThat(ConsumerProtocol.writeAssignment(partitions)).isEqualTo(theirs);
        assertThat(ConsumerProtocol.readAssignment(theirs)).isEqualTo(partitions);
    }

    @Property(tries = 300)
    void rangeAndRoundRobinGiveEachMemberWhatKafkasDo(@ForAll boolean range, @ForAll Random random) {
        var counts = new TreeMap<String, Integer>();
        topics(random).forEach(topic -> counts.put(topic, random.nextInt(1, 9)));
        var ours = new TreeMap<String, Subscription>();
        var theirs = new TreeMap<String, ConsumerPartitionAssignor.Subscription>();
        for (int i = random.nextInt(5); i >= 0; i--) {
            List<String> topics = topics(random);
            ours.put("member-" + i, new Subscription(topics, List.of(), -1));
            theirs.put("member-" + i, new ConsumerPartitionAssignor.Subscription(topics));
        }

        Map<String, ConsumerPartitionAssignor.Assignment> expected = (range
                        ? new RangeAssignor()
                        : new RoundRobinAssignor())
                .assign(cluster(counts), new ConsumerPartitionAssignor.GroupSubscription(theirs))
                .groupAssignment();

        assertThat((range ? Strategy.RANGE : Strategy.ROUND_ROBIN).assign(ours, counts))
                .containsOnlyKeys(expected.keySet())
                .allSatisfy((id, share) -> assertThat(toKafkas(share))
                        .containsExactlyInAnyOrderElementsOf(expected.get(id).partitions()));
    }

    @SuppressWarnings({"deprecation", "removal"}) // There is no other way to tell Kafka's assignor its generation.
    private static ByteBuffer theirs(Subscription subscription, Strategy strategy, int version) {
        var sticky = new CooperativeStickyAssignor();
        sticky.onAssignment(
                new ConsumerPartitionAssignor.Assignment(List.of()),
                new ConsumerGroupMetadata("group", subscription.generation(), "member", Optional.empty()));
        return org.apache.kafka.clients.consumer.internals.ConsumerProtocol.serializeSubscription(
                new ConsumerPartitionAssignor.Subscription(
                        subscription.topics(),
                        strategy.isCooperative() ? sticky.subscriptionUserData(Set.of()) : null,
                        toKafkas(subscription.owned()),
                        subscription.generation(),
                        Optional.empty()),
                (short) version);
    }

    private static Cluster cluster(Map<String, Integer> counts) {
        var partitions = new ArrayList<PartitionInfo>();
        counts.forEach((topic, count) -> IntStream.range(0, count)
                .forEach(index -> partitions.add(new PartitionInfo(topic, index, null, new Node[0], new Node[0]))));
        return new Cluster("cluster", List.of(), partitions, Set.of(), Set.of());
    }

    private static List<String> topics(Random random) {
        return TOPICS.stream().filter(topic -> random.nextInt(4) > 0).toList();
    }

    private static List<TopicPartition> partitions(Random random) {
        return TOPICS.stream()
                .flatMap(topic -> IntStream.range(0, 4).mapToObj(index -> new TopicPartition(topic, index)))
                .filter(partition -> random.nextInt(3) == 0)
                .toList();
    }

    private static List<org.apache.kafka.common.TopicPartition> toKafkas(List<TopicPartition> partitions) {
        return partitions.stream()
                .map(each -> new org.apache.kafka.common.TopicPartition(each.topic(), each.partition()))
                .toList();
    }
}
