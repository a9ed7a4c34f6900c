package dev.logwright.interop;

import static org.apache.kafka.clients.admin.AlterConfigOp.OpType.APPEND;
import static org.apache.kafka.clients.admin.AlterConfigOp.OpType.DELETE;
import static org.apache.kafka.clients.admin.AlterConfigOp.OpType.SET;
import static org.apache.kafka.clients.admin.ConfigEntry.ConfigSource.DEFAULT_CONFIG;
import static org.apache.kafka.clients.admin.ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG;
import static org.apache.kafka.clients.admin.ConfigEntry.ConfigSource.STATIC_BROKER_CONFIG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.errors.InvalidReplicaAssignmentException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.OffsetOutOfRangeException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Apache Kafka's own admin client, against our broker. */
class JavaAdminTest {
    private static final ConfigResource ORDERS = new ConfigResource(ConfigResource.Type.TOPIC, "orders");

    private StockClients kafka;
    private Admin admin;

    @BeforeEach
    void start(@TempDir Path directory) throws Exception {
        kafka = new StockClients(
                directory, Map.of("broker.id", "7", "num.partitions", "2", "log.retention.hours", "1"));
        admin = kafka.admin();
        create(new NewTopic("orders", Optional.empty(), Optional.empty())).get();
    }

    @AfterEach
    void stop() {
        admin.close();
        kafka.close();
    }

    @Test
    void theClusterIsOneBrokerThatLeadsEverything() throws Exception {
        assertThat(admin.describeCluster().controller().get().id()).isEqualTo(7);
        assertThat(leaders("orders")).containsExactly(7, 7);
    }

    @Test
    void aTopicCanGrowButNotShrink() throws Exception {
        admin.createPartitions(Map.of("orders", NewPartitions.increaseTo(3)))
                .all()
                .get();

        assertThat(leaders("orders")).hasSize(3);
        assertRefused(
                admin.createPartitions(Map.of("orders", NewPartitions.increaseTo(2)))
                        .all(),
                InvalidPartitionsException.class);
    }

    @Test
    void aTopicDeletedAndMadeAgainStartsEmpty() throws Exception {
        send("old");
        admin.deleteTopics(List.of("orders")).all().get();
        assertThat(admin.listTopics().names().get()).isEmpty();
        assertRefused(admin.deleteTopics(List.of("orders")).all(), UnknownTopicOrPartitionException.class);

        create(new NewTopic("orders", 1, (short) 1)).get();
        send("new");
        assertThat(kafka.readAll("orders"))
                .extracting(record -> record.offset() + " " + record.value())
                .containsExactly("0 new");
    }

    @Test
    void eachMistakeInANewTopicGetsKafkasError() throws Exception {
        assertRefused(create(new NewTopic("orders", 1, (short) 1)), TopicExistsException.class);
        assertRefused(create(new NewTopic("../outside", 1, (short) 1)), InvalidTopicException.class);
        assertRefused(create(new NewTopic("a", 0, (short) 1)), InvalidPartitionsException.class);
        assertRefused(create(new NewTopic("a", 1, (short) 3)), InvalidReplicationFactorException.class);
        assertRefused(create(new NewTopic("a", Map.of(0, List.of(8)))), InvalidReplicaAssignmentException.class);
        assertRefused(
                create(new NewTopic("a", 1, (short) 1).configs(Map.of("retention.ms", "a week"))),
                InvalidConfigurationException.class);
        admin.createTopics(List.of(new NewTopic("a", 1, (short) 1)), new CreateTopicsOptions().validateOnly(true))
                .all()
                .get();

        assertThat(admin.listTopics().names().get()).containsExactly("orders");
    }

    @Test
    void aSettingComesFromTheTopicThenTheBrokerThenTheDefault() throws Exception {
        assertSetting("segment.bytes", "1073741824", DEFAULT_CONFIG);
        assertSetting("retention.ms", "3600000", STATIC_BROKER_CONFIG);

        alter(SET, "retention.ms", "5000").get();
        alter(APPEND, "cleanup.policy", "compact").get();
        assertSetting("retention.ms", "5000", DYNAMIC_TOPIC_CONFIG);
        assertSetting("cleanup.policy", "delete,compact", DYNAMIC_TOPIC_CONFIG);

        alter(DELETE, "retention.ms", null).get();
        assertSetting("retention.ms", "3600000", STATIC_BROKER_CONFIG);
        assertThatThrownBy(() -> alter(SET, "retension.ms", "1").get())
                .hasMessageContaining("the nearest is retention.ms");
    }

    @Test
    void deletedRecordsStayDeletedAfterARestart() throws Exception {
        send("a", "b", "c");
        assertRefused(deleteBefore(4), OffsetOutOfRangeException.class);
        deleteBefore(2).get();
        alter(SET, "cleanup.policy", "compact").get();
        assertRefused(deleteBefore(3), PolicyViolationException.class);

        kafka.restartBroker();
        assertThat(kafka.readAll("orders")).extracting(ConsumerRecord::value).containsExactly("c");
    }

    private void send(String... values) throws Exception {
        try (var producer = kafka.producer(Map.of())) {
            for (String value : values) {
                producer.send(new ProducerRecord<>("orders", 0, null, value)).get();
            }
        }
    }

    private List<Integer> leaders(String topic) throws Exception {
        return admin.describeTopics(List.of(topic)).allTopicNames().get().get(topic).partitions().stream()
                .map(partition -> partition.leader().id())
                .toList();
    }

    private KafkaFuture<Void> create(NewTopic topic) {
        return admin.createTopics(List.of(topic)).all();
    }

    private KafkaFuture<Void> deleteBefore(long offset) {
        return admin.deleteRecords(Map.of(new TopicPartition("orders", 0), RecordsToDelete.beforeOffset(offset)))
                .all();
    }

    private KafkaFuture<Void> alter(AlterConfigOp.OpType operation, String name, String value) {
        var change = new AlterConfigOp(new ConfigEntry(name, value), operation);
        return admin.incrementalAlterConfigs(Map.of(ORDERS, List.of(change))).all();
    }

    private void assertSetting(String name, String value, ConfigEntry.ConfigSource source) throws Exception {
        assertThat(admin.describeConfigs(List.of(ORDERS))
                        .all()
                        .get()
                        .get(ORDERS)
                        .get(name))
                .extracting(ConfigEntry::value, ConfigEntry::source)
                .containsExactly(value, source);
    }

    private static void assertRefused(KafkaFuture<?> outcome, Class<? extends Exception> error) {
        assertThatThrownBy(outcome::get).hasCauseInstanceOf(error);
    }
}
