package dev.logwright.interop;

import static dev.logwright.interop.GroupReader.pollUntil;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListGroupsOptions;
import org.apache.kafka.clients.admin.MemberToRemove;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.MessageFormatter;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.FencedInstanceIdException;
import org.apache.kafka.common.errors.GroupNotEmptyException;
import org.apache.kafka.common.errors.GroupSubscribedToTopicException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.tools.consumer.GroupMetadataMessageFormatter;
import org.apache.kafka.tools.consumer.OffsetsMessageFormatter;
import org.apache.kafka.tools.consumer.group.ConsumerGroupCommand;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Apache Kafka's consumer, admin client and tools use groups on one broker. */
class JavaGroupsTest {
    private static StockClients kafka;
    private static Admin admin;

    @BeforeAll
    static void start(@TempDir Path directory) {
        kafka = new StockClients(
                directory, Map.of("offsets.topic.num.partitions", "3", "group.initial.rebalance.delay.ms", "0"));
        admin = kafka.admin();
    }

    @AfterAll
    static void stop() {
        admin.close();
        kafka.close();
    }

    @Test
    void anEagerMemberGivesUpEverythingWhenAnotherJoins() throws Exception {
        assertThat(revokedWhenASecondJoins("eager", Map.of())).hasSize(4);
    }

    @Test
    void aCooperativeMemberGivesUpOnlyWhatMoves() throws Exception {
        assertThat(revokedWhenASecondJoins(
                        "cooperative",
                        Map.of("partition.assignment.strategy", CooperativeStickyAssignor.class.getName())))
                .hasSize(2);
    }

    @Test
    void aStaticMemberIsReplacedWithoutARebalanceAndCanBeRemoved() throws Exception {
        kafka.createTopic("static", 4, Map.of());
        Map<String, Object> named = Map.of("group.instance.id", "host-1");
        try (var other = reader("static", Map.of());
                var old = reader("static", named);
                var restarted = reader("static", named)) {
            pollUntil("both have joined", () -> old.partitions() == 2 && other.partitions() == 2, old, other);
            pollUntil("it has its partitions", () -> restarted.partitions() == 2, restarted, other);

            assertThat(restarted.consumer.assignment()).isEqualTo(old.consumer.assignment());
            assertThat(restarted.generation()).isEqualTo(old.generation());
            assertThatThrownBy(() -> pollUntil("it is fenced", () -> false, old))
                    .isInstanceOf(FencedInstanceIdException.class);

            restarted.consumer.close();
            assertThat(describe("static").members()).hasSize(2);
            admin.removeMembersFromConsumerGroup(
                            "static", new RemoveMembersFromConsumerGroupOptions(List.of(new MemberToRemove("host-1"))))
                    .all()
                    .get();
            pollUntil("the other takes over", () -> other.partitions() == 4, other);
        }
    }

    @Test
    void aStaticLeaderThatHasRestartedStillNoticesNewPartitions() throws Exception {
        kafka.createTopic("growing", 1, Map.of());
        Map<String, Object> named = Map.of("group.instance.id", "host-1", "metadata.max.age.ms", "100");
        try (var old = reader("growing", named)) {
            pollUntil("it has joined", () -> old.partitions() == 1, old);
        }
        try (var restarted = reader("growing", named)) {
            pollUntil("it is back", () -> restarted.partitions() == 1, restarted);
            assertThat(restarted.generation()).isEqualTo(1);
            admin.createPartitions(Map.of("growing", NewPartitions.increaseTo(2)))
                    .all()
                    .get();
            pollUntil("it has the new partition", () -> restarted.partitions() == 2, restarted);
        }
    }

    @Test
    void anAdministratorInspectsAGroupAndThenResetsAndDeletesIt() throws Exception {
        var partition = new TopicPartition("managed", 0);
        try (var reader = hasRead("managed", 3)) {
            ConsumerGroupDescription group = describe("managed");
            assertThat(group.groupState()).isEqualTo(GroupState.STABLE);
            assertThat(group.partitionAssignor()).isEqualTo("range");
            assertThat(group.members()).singleElement().satisfies(member -> {
                assertThat(member.consumerId())
                        .isEqualTo(reader.consumer.groupMetadata().memberId());
                assertThat(member.host()).isEqualTo("/127.0.0.1");
                assertThat(member.assignment().topicPartitions()).containsExactly(partition);
            });
            assertThat(listed(GroupState.STABLE)).contains("managed");
            assertThat(listed(GroupState.EMPTY)).doesNotContain("managed");
            assertThatThrownBy(() ->
                            admin.deleteConsumerGroups(List.of("managed")).all().get())
                    .hasCauseInstanceOf(GroupNotEmptyException.class);
            assertThatThrownBy(() -> admin.deleteConsumerGroupOffsets("managed", Set.of(partition))
                            .all()
                            .get())
                    .hasCauseInstanceOf(GroupSubscribedToTopicException.class);
        }
        var reset = Map.of(partition, new OffsetAndMetadata(1, Optional.of(0), "r\u00e9set"));
        admin.alterConsumerGroupOffsets("managed", reset).all().get();
        assertThat(admin.listConsumerGroupOffsets("managed")
                        .partitionsToOffsetAndMetadata()
                        .get())
                .isEqualTo(reset);
        admin.deleteConsumerGroupOffsets("managed", Set.of(partition)).all().get();
        assertThat(admin.listConsumerGroupOffsets("managed")
                        .partitionsToOffsetAndMetadata()
                        .get())
                .isEmpty();
        admin.deleteConsumerGroups(List.of("managed")).all().get();
        assertThat(listed(GroupState.EMPTY)).doesNotContain("managed");
    }

    @Test
    void kafkasOwnToolShowsLagAndResetsOffsets() throws Exception {
        hasRead("tool", 5).close();
        assertThat(tool("--list").lines()).contains("tool");
        tool("--group", "tool", "--reset-offsets", "--all-topics", "--shift-by", "-2", "--execute");
        assertThat(tool("--group", "tool", "--describe").replaceAll(" +", " ")).contains("tool tool 0 3 5 2 ");
        assertThat(tool("--group", "tool", "--delete")).contains("was successful");
    }

    @Test
    void kafkasFormattersReadTheOffsetsTopic() throws Exception {
        hasRead("stored", 2).close();
        var home = new TopicPartition("__consumer_offsets", Utils.abs("stored".hashCode()) % 3);
        assertThat(formatted(home, new OffsetsMessageFormatter()))
                .contains(
                        "\"group\":\"stored\",\"topic\":\"stored\",\"partition\":0", "\"offset\":2,\"leaderEpoch\":0");
        assertThat(formatted(home, new GroupMetadataMessageFormatter()))
                .contains(
                        "\"protocolType\":\"consumer\",\"generation\":1,\"protocol\":\"range\"",
                        "\"rebalanceTimeout\":300000,\"sessionTimeout\":45000");
    }

    private static List<TopicPartition> revokedWhenASecondJoins(String group, Map<String, Object> config)
            throws Exception {
        kafka.createTopic(group, 4, Map.of());
        try (var first = reader(group, config)) {
            pollUntil("the first has everything", () -> first.partitions() == 4, first);
            List<TopicPartition> revoked;
            try (var second = reader(group, config)) {
                pollUntil("they share", () -> first.partitions() == 2 && second.partitions() == 2, first, second);
                assertThat(first.consumer.assignment()).doesNotContainAnyElementsOf(second.consumer.assignment());
                revoked = List.copyOf(first.revoked);
            }
            pollUntil("the first has everything again", () -> first.partitions() == 4, first);
            return revoked;
        }
    }

    /** Returns a member that has read and committed all the records of a new topic. */
    private static GroupReader hasRead(String group, int records) throws Exception {
        kafka.createTopic(group, 1, Map.of());
        try (var producer = kafka.producer(Map.of())) {
            for (int i = 0; i < records; i++) {
                producer.send(new ProducerRecord<>(group, "v" + i)).get();
            }
        }
        var reader = reader(group, Map.of());
        pollUntil("it has read them", () -> reader.values.size() == records, reader);
        reader.consumer.commitSync();
        return reader;
    }

    private static GroupReader reader(String group, Map<String, Object> config) {
        return new GroupReader(kafka.bootstrap(), group, config);
    }

    private static ConsumerGroupDescription describe(String group) throws Exception {
        return admin.describeConsumerGroups(List.of(group)).all().get().get(group);
    }

    private static Stream<String> listed(GroupState state) throws Exception {
        return admin.listGroups(new ListGroupsOptions().inGroupStates(Set.of(state))).all().get().stream()
                .map(GroupListing::groupId);
    }

    private static String tool(String... arguments) {
        PrintStream usual = System.out;
        var printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            ConsumerGroupCommand.main(
                    Stream.concat(Stream.of("--bootstrap-server", kafka.bootstrap()), Stream.of(arguments))
                            .toArray(String[]::new));
        } finally {
            System.setOut(usual);
        }
        return printed.toString(UTF_8);
    }

    private static String formatted(TopicPartition partition, MessageFormatter formatter) {
        var printed = new ByteArrayOutputStream();
        Map<String, Object> config = Map.of(
                "bootstrap.servers", kafka.bootstrap(), "auto.offset.reset", "earliest", "fetch.max.wait.ms", "20");
        try (var consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(List.of(partition));
            long end = consumer.endOffsets(List.of(partition)).get(partition);
            await().pollInSameThread().until(() -> {
                consumer.poll(Duration.ofMillis(50))
                        .forEach(record -> formatter.writeTo(record, new PrintStream(printed, true, UTF_8)));
                return consumer.position(partition) >= end;
            });
        }
        return printed.toString(UTF_8);
    }
}
