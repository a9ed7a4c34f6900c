package dev.logwright.clients;

import static dev.logwright.clients.AnyCluster.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.awaitility.Awaitility.await;

import dev.logwright.pubsub.TopicPartition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The public consumer in a group, on real sockets. */
@Timeout(120)
class GroupConsumerTest {
    @RegisterExtension
    static final AnyCluster CLUSTER = new AnyCluster();

    private static final Duration FOREVER = Duration.ofDays(1);

    private final String group = AnyCluster.newName("shipping");
    private final String topic = CLUSTER.newTopic(1);
    private final TopicPartition partition = new TopicPartition(topic, 0);

    @Test
    void closingCommitsWhatWasReturnedAndNotWhatWasFetched() {
        CLUSTER.write(partition, "a", "b", "c");
        try (var consumer = member("max.poll.records", 1)) {
            consumer.subscribe(List.of(topic));
            assertThat(values(consumer, 1)).containsExactly("a");
        }

        try (var consumer = member()) {
            consumer.subscribe(List.of(topic));
            assertThat(values(consumer, 2)).containsExactly("b", "c");
        }
    }

    @Test
    void withoutAutomaticCommitsOnlyTheApplicationCommits() {
        CLUSTER.write(partition, "a", "b", "c");
        try (var consumer = member("enable.auto.commit", false, "max.poll.records", 1)) {
            consumer.subscribe(List.of(topic));
            ConsumerRecords<String, String> first = consumer.poll(FOREVER);
            assertThat(consumer.committed(List.of(partition))).isEmpty();

            consumer.commitSync(first.nextOffsets());
            assertThat(consumer.committed(List.of(partition)))
                    .containsExactly(entry(partition, new OffsetAndMetadata(1, Optional.of(0), "")));
            values(consumer, 1);
            consumer.commitAsync().join();
            values(consumer, 1);
        }

        assertThat(CLUSTER.admin().committedOffsets(group)).containsExactly(entry(partition, 2L));
    }

    @Test
    void commitsTakeEffectInOrderAndKeepTheirMetadata() {
        try (var consumer = member("enable.auto.commit", false)) {
            consumer.assign(List.of(partition));
            var commits = new ArrayList<CompletableFuture<Void>>();
            for (int offset = 100; offset >= 0; offset--) {
                commits.add(consumer.commitAsync(Map.of(partition, new OffsetAndMetadata(offset, "é" + offset))));
            }

            assertThat(consumer.committed(List.of(partition)))
                    .containsExactly(entry(partition, new OffsetAndMetadata(0, "é0")));
            commits.forEach(CompletableFuture::join);
            assertThatThrownBy(() -> consumer.commitSync(Map.of(partition, new OffsetAndMetadata(1, "x".repeat(5000)))))
                    .isInstanceOfSatisfying(
                            ClientException.class, e -> assertThat(e.error()).isEqualTo("OFFSET_METADATA_TOO_LARGE"));
        }
    }

    @Test
    void theListenerRunsOnThePollingThreadAndMaySeekAndCommit() {
        CLUSTER.write(partition, "a", "b", "c");
        var threads = new ArrayList<Thread>();
        var consumer = member("enable.auto.commit", false);
        consumer.subscribe(List.of(topic), listener((event, partitions) -> {
            threads.add(Thread.currentThread());
            assertThat(consumer.assignment()).containsExactly(partition);
            assertThatIllegalStateException().isThrownBy(() -> consumer.poll(Duration.ZERO));
            if (event.equals("assigned")) {
                consumer.seek(partition, consumer.position(partition) + 2);
            } else {
                consumer.commitSync();
            }
        }));

        assertThat(values(consumer, 1)).containsExactly("c");
        consumer.wakeup();
        consumer.close();

        assertThat(threads).containsExactly(Thread.currentThread(), Thread.currentThread());
        assertThat(CLUSTER.admin().committedOffsets(group)).containsExactly(entry(partition, 3L));
        assertThat(CLUSTER.admin().describeGroup(group).members()).isEmpty();
    }

    @Test
    void aListenerThatThrowsFailsOnePollAndTheRebalanceGoesOn() {
        CLUSTER.write(partition, "a");
        var bug = new ArithmeticException("a bug in the application");
        try (var consumer = member()) {
            consumer.subscribe(List.of(topic), listener((event, partitions) -> {
                throw bug;
            }));

            assertThatThrownBy(() -> consumer.poll(FOREVER)).isSameAs(bug);
            assertThat(values(consumer, 1)).containsExactly("a");
            assertThatThrownBy(consumer::unsubscribe).isSameAs(bug);
            assertThat(consumer.assignment()).isEmpty();
        }
    }

    @Test
    void aConsumerThatStopsPollingLosesItsPartitionsAndCannotCommit() {
        CLUSTER.write(partition, "a");
        var events = new ArrayList<String>();
        try (var consumer = member("max.poll.interval.ms", 500, "enable.auto.commit", false)) {
            consumer.subscribe(List.of(topic), listener((event, partitions) -> events.add(event)));
            assertThat(values(consumer, 1)).containsExactly("a");
            await().until(() -> CLUSTER.admin().describeGroup(group).members().isEmpty());

            assertThatThrownBy(consumer::commitSync).isInstanceOf(CommitFailedException.class);
            assertThat(values(consumer, 1))
                    .as("it joins again, and repeats what it did not commit")
                    .containsExactly("a");
            assertThat(events).startsWith("assigned", "lost", "assigned");
        }
    }

    @Test
    void aStaticMemberFencesItsTwinForGood() {
        CLUSTER.write(partition, "a");
        try (var old = member("group.instance.id", "desk", "enable.auto.commit", false);
                var twin = member("group.instance.id", "desk")) {
            old.subscribe(List.of(topic));
            values(old, 1);
            twin.subscribe(List.of(topic));
            assertThat(values(twin, 1)).containsExactly("a");

            for (int i = 0; i < 2; i++) {
                assertThatThrownBy(() -> old.poll(FOREVER))
                        .hasMessageEndingWith("another consumer has joined with the same group.instance.id.");
            }
            assertThat(old.assignment()).isEmpty();
        }
    }

    @Test
    void aPatternFindsNewTopicsAndTheLeaderFindsNewPartitions() {
        CLUSTER.write(partition, "first topic");
        try (var consumer = member("metadata.max.age.ms", 100)) {
            consumer.subscribe(Pattern.compile(topic + ".*"));
            assertThat(values(consumer, 1)).containsExactly("first topic");

            CLUSTER.admin().createTopic(new NewTopic(topic + "-2", 1, 1));
            CLUSTER.write(new TopicPartition(topic + "-2", 0), "second topic");
            assertThat(values(consumer, 1)).containsExactly("second topic");

            CLUSTER.admin().createPartitions(topic, 2);
            await().until(() -> consumer.partitionsFor(topic).size() == 2);
            CLUSTER.write(new TopicPartition(topic, 1), "second partition");
            assertThat(values(consumer, 1)).containsExactly("second partition");
            assertThat(consumer.subscription()).containsExactly(topic, topic + "-2");
        }
    }

    @Test
    void whatTheCoordinatorRefusesIsReported() {
        try (var hasty = member("session.timeout.ms", 51, "heartbeat.interval.ms", 50);
                var range = member("partition.assignment.strategy", "range");
                var other = member("partition.assignment.strategy", "roundrobin")) {
            List.of(hasty, range, other).forEach(consumer -> consumer.subscribe(List.of(topic)));
            CLUSTER.write(partition, "a");
            values(range, 1);

            assertThatThrownBy(() -> hasty.poll(FOREVER))
                    .hasMessage("Could not take part in the group '" + group
                            + "': the session timeout is outside the range that the broker allows.");
            assertThatThrownBy(() -> other.poll(FOREVER)).hasMessageContaining("no assignor in common");
        }
    }

    @Test
    void misuseIsRefusedAndLeavesTheConsumerUsable() {
        CLUSTER.write(partition, "a");
        try (var loner = CLUSTER.consumer();
                var consumer = member()) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> loner.subscribe(List.of(topic)))
                    .withMessageContaining("group.id");
            assertThatIllegalStateException().isThrownBy(loner::commitSync).withMessageContaining("group.id");
            assertThatIllegalArgumentException().isThrownBy(() -> consumer.subscribe(List.of("no spaces")));

            consumer.assign(List.of(partition));
            assertThatIllegalStateException().isThrownBy(() -> consumer.subscribe(List.of(topic)));
            consumer.unsubscribe();
            consumer.subscribe(List.of(topic));
            assertThatIllegalStateException().isThrownBy(() -> consumer.assign(List.of(partition)));
            assertThat(values(consumer, 1)).containsExactly("a");

            consumer.unsubscribe();
            consumer.subscribe(List.of(topic));
            assertThat(values(consumer, 1)).as("unsubscribing commits nothing").containsExactly("a");
        }
    }

    private Consumer<String, String> member(Object... pairs) {
        // So long an interval that only a rebalance or closing commits what the test has read.
        Stream<Object> own = Stream.of("group.id", group, "auto.commit.interval.ms", 1_000_000);
        return CLUSTER.consumer(Stream.concat(own, Stream.of(pairs)).toArray());
    }

    private static List<String> values(Consumer<String, String> consumer, int count) {
        return read(consumer, count).stream().map(ConsumerRecord::value).toList();
    }

    private static ConsumerRebalanceListener listener(BiConsumer<String, Collection<TopicPartition>> events) {
        return new ConsumerRebalanceListener() {
            @Override
            public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
                events.accept("assigned", partitions);
            }

            @Override
            public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
                events.accept("revoked", partitions);
            }

            @Override
            public void onPartitionsLost(Collection<TopicPartition> partitions) {
                events.accept("lost", partitions);
            }
        };
    }
}
